import { evaluateAnswers, type ClassEvaluation } from '@svm/model/formats';
import type { ColumnDecision } from '@svm/model/table';
import { basename } from 'node:path';
import {
  confusionRows,
  MOST_MATRIX_CLASSES,
  perClassRows,
  scoreRows,
} from '../terminal/evaluation.js';
import { inFlags } from '../terminal/print.js';
import { describeModel, modelRows } from '../terminal/summary.js';
import {
  answerFigures,
  boundaryFigure,
  searchFigures,
  weightFigures,
  type Evidence,
} from './figures.js';
import { Html, markup, section } from './html.js';

export interface Report extends Evidence {
  readonly path: string;
  readonly scoredOn: string;
  readonly columns?: readonly ColumnDecision[];
  readonly warnings?: readonly string[];
}

const STYLE = new Html(`
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #f4f6f8; margin: 0 auto; padding: 24px; max-width: 1100px }
h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere } h2 { margin: 0 0 8px; font-size: 17px }
p { color: #566070; margin: 4px 0 12px } main, dl { display: flex; flex-wrap: wrap; gap: 16px }
section, dl div { background: white; border: 1px solid #dde2e8; border-radius: 8px; padding: 16px 20px }
section { flex: 1 1 480px; min-width: 0; overflow-x: auto } section:has(.wide) { flex-basis: 100% }
dl div { flex: 1 1 140px } dt { color: #566070 } dd { margin: 0; font-size: 28px; font-weight: 600 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 4px 12px; text-align: left; border-bottom: 1px solid #edf0f3 } th { font-weight: 600 }
.numbers td, .numbers th + th { text-align: right } .wide td, .wide th { padding: 2px 6px }
.warning { background: #fff4dc; color: #5c4300; padding: 8px 12px; border-radius: 8px }
.legend span { margin-right: 14px; display: inline-block }
`);

function table(
  [header, ...rows]: readonly string[][],
  kind = '',
  shade?: (row: number, column: number) => number,
): Html {
  const cell = (text: string, row: number, column: number): Html =>
    shade
      ? markup`<td style="background: rgb(0 114 178 / ${(0.5 * shade(row, column)).toFixed(2)})">${text}</td>`
      : markup`<td>${text}</td>`;
  return markup`<table class="${kind}">${header.length > 0 && markup`<tr>${header.map((text) => markup`<th>${text}</th>`)}</tr>`}${rows.map(
    ([name, ...cells], row) =>
      markup`<tr><th>${name}</th>${cells.map((text, column) => cell(text, row, column))}</tr>`,
  )}</table>`;
}

function classSections(evaluation: ClassEvaluation): Html[] {
  const { labels, confusion, perClass } = evaluation;
  const isMatrix = labels.length <= MOST_MATRIX_CLASSES;
  const share = (row: number, column: number): number =>
    confusion[row][column] / (perClass[row].support || 1);
  const kind = isMatrix && labels.length > 8 ? 'numbers wide' : 'numbers';
  return [
    section(
      'Confusion matrix',
      table(confusionRows(evaluation), kind, isMatrix ? share : undefined),
    ),
    section('Classes', table(perClassRows(evaluation), 'numbers')),
  ];
}

/** One page with no script, which asks for nothing outside itself. */
export function reportPage(report: Report): string {
  const { path, model, answers, scoredOn, columns, warnings = [] } = report;
  const evaluation = answers && evaluateAnswers(model.core, answers.y, answers.predictions);
  const decisions = columns?.map(({ name, use, detail }) => [name, use, detail]);
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${basename(path)}: SVM report</title>
<style>${STYLE}</style>
<h1>${basename(path)}</h1>
${evaluation && markup`<p>${evaluation.rows} rows, scored on ${scoredOn}.</p>`}
${warnings.map((warning) => markup`<p class="warning">${inFlags(warning)}</p>`)}
<dl>${evaluation && scoreRows(evaluation).map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
<main>
${evaluation && 'accuracy' in evaluation && classSections(evaluation)}
${[answerFigures(report), boundaryFigure(report), searchFigures(report), weightFigures(report)]}
${section('Model', table([[], ...modelRows(describeModel(model.core))]))}
${decisions && section('Columns', table([['column', 'use', ''], ...decisions.slice(0, 500)]))}
</main>
</html>
`.markup;
}

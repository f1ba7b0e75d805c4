import { dense, toDense } from '@svm/kernels';
import { rocCurve, type Label } from '@svm/model';
import type { Answers, Training, Trial } from '@svm/model/formats';
import { isTableModel, type SavedModel } from '../files/models.js';
import { settingsText } from '../terminal/summary.js';
import { featureLabels, largestWeights, machineName } from '../terminal/weights.js';
import {
  boundaryChart,
  GLYPHS,
  heatMap,
  PALETTE,
  residualChart,
  rocChart,
  weightChart,
  type Point,
} from './charts.js';
import { markup, section, type Html } from './html.js';

/** What the charts are drawn from. */
export interface Evidence extends Pick<Training<SavedModel>, 'model' | 'X' | 'y' | 'search'> {
  readonly answers?: Answers;
}

const MOST_POINTS = 2000;
const GRID = 160;

/** At most `most` evenly spaced positions of `count`, with both ends. */
function thinned(count: number, most = MOST_POINTS): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, at) =>
    Math.round((at * (count - 1)) / Math.max(length - 1, 1)),
  );
}

function legend(names: readonly Label[], glyph: (code: number) => string): Html {
  return markup`<p class="legend">${names.map(
    (name, code) =>
      markup`<span><b style="color: ${PALETTE[code % PALETTE.length]}">${glyph(code)}</b> ${String(name)}</span>`,
  )}</p>`;
}

/** ROC curves, or a regression's residuals. */
export function answerFigures({ model: { core }, answers }: Evidence): Html | undefined {
  if (!answers) return undefined;
  const { y, predictions, decisions } = answers;
  if (!core.classes && core.type !== 'one-class') {
    const points = thinned(y.length).map((row): Point => [
      +predictions[row],
      +y[row] - +predictions[row],
    ]);
    return section('Residuals', residualChart(points));
  }
  if (!decisions) return undefined;
  const classes = core.classes ?? [-1, 1];
  const curves = classes
    .map((label, code) => ({ label, code, isPositive: y.map((truth) => truth === label) }))
    .filter(
      ({ code, isPositive }) =>
        (classes.length > 2 || code === 1) && new Set(isPositive).size === 2,
    )
    .map(({ label, code, isPositive }) => {
      const scores = Array.from(decisions, (value) =>
        typeof value === 'number' ? value : value[code],
      );
      return { label, ...rocCurve(isPositive, scores) };
    })
    .sort((a, b) => a.auc - b.auc);
  if (curves.length === 0) return undefined;
  const shown = curves.slice(0, PALETTE.length);
  const lines = shown.map(({ falsePositiveRate, truePositiveRate }) =>
    thinned(truePositiveRate.length, 500).map((at): Point => [
      falsePositiveRate[at],
      truePositiveRate[at],
    ]),
  );
  return section(
    shown.length < curves.length ? `ROC of the ${shown.length} hardest classes` : 'ROC',
    legend(
      shown.map(({ label, auc }) => `${label}: AUC ${auc.toFixed(3)}`),
      () => '━',
    ),
    rocChart(lines),
  );
}

/** The scores of a search over its two main settings, with any others at their best values. */
export function searchFigures({ search }: Evidence): Html | undefined {
  if (!search) return undefined;
  const { best, results } = search;
  const varied = Object.keys(best.params).filter((name) =>
    results.some(({ params }) => params[name] !== best.params[name]),
  );
  const [x, y] = varied.filter((name) => typeof best.params[name] === 'number') as [
    string?,
    string?,
  ];
  if (x === undefined) return undefined;
  const held = varied.filter((name) => name !== x && name !== y);
  const isShown = ({ params, score }: Trial): boolean =>
    Number.isFinite(score) && held.every((name) => params[name] === best.params[name]);
  const cells = results
    .filter(isShown)
    .map(({ params, score }) => ({ x: Number(params[x]), y: y ? Number(params[y]) : 0, score }));
  const note = markup`<p>Cross-validated scores; on large data, weak settings are scored on a sample only. The best is ${settingsText(best.params).join(', ')}.</p>`;
  return section('Search', note, heatMap(cells, [x, y]));
}

export function weightFigures({ model }: Evidence): Html[] {
  const nameOf = featureLabels(model);
  return model.core.machines.slice(0, 6).flatMap(({ weights }, at) => {
    const largest = weights ? largestWeights(weights, nameOf, 20) : [];
    return largest.length > 0
      ? section(`Weights: ${machineName(model.core, at)}`, weightChart(largest))
      : [];
  });
}

/** Where each class wins, for a model of two numeric features, in the data's own units. */
export function boundaryFigure({ model, X, y }: Evidence): Html | undefined {
  const { core } = model;
  const features = isTableModel(model) ? model.features : [];
  const classes: readonly Label[] | undefined = core.type === 'one-class' ? [-1, 1] : core.classes;
  if (Array.isArray(X) || X.cols !== 2 || core.features !== 2 || !classes || classes.length > 30)
    return undefined;
  if (features.some(({ kind }) => kind === 'category')) return undefined;

  const { values } = toDense(X);
  const rows = thinned(X.rows);
  const [[x1, x2], [y1, y2]] = [0, 1].map((axis) => {
    const along = rows.map((row) => values[2 * row + axis]);
    const [low, high] = [Math.min(...along), Math.max(...along)];
    const margin = 0.06 * (high - low) || 1;
    return [low - margin, high + margin];
  });
  const grid = Float64Array.from({ length: 2 * GRID * GRID }, (_, at) =>
    at % 2
      ? y1 + ((y2 - y1) * (Math.floor(at / 2 / GRID) + 0.5)) / GRID
      : x1 + ((x2 - x1) * (((at / 2) % GRID) + 0.5)) / GRID,
  );
  const cells = dense(grid, GRID * GRID, 2);
  const scores = Array.from<number | ArrayLike<number>, number[]>(
    core.calibrated ? core.predictProba(cells) : core.decisionFunction(cells),
    (score) => (typeof score === 'number' ? [0, score] : Array.from(score)),
  );
  const lead = (score: number[], code: number): number =>
    score[code] - Math.max(...score.filter((_, other) => other !== code));

  const inUnits = (axis: number, value: number): number => {
    const feature = features.at(axis);
    return feature && 'scale' in feature ? feature.centre + feature.scale * value : value;
  };
  const nameOf = featureLabels(model);
  const chart = boundaryChart({
    names: [nameOf(0), nameOf(1)],
    box: { x1: inUnits(0, x1), x2: inUnits(0, x2), y1: inUnits(1, y1), y2: inUnits(1, y2) },
    size: GRID,
    fields: classes.map((_, code) => scores.map((score) => lead(score, code))),
    points: rows
      .map((row) => ({
        x: inUnits(0, values[2 * row]),
        y: inUnits(1, values[2 * row + 1]),
        code: classes.indexOf(y?.[row] ?? 1),
      }))
      .filter(({ code }) => code >= 0),
  });
  return section(
    'Decision boundary',
    legend(classes, (code) => GLYPHS[code % GLYPHS.length]),
    chart,
  );
}

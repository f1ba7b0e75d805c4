import type { Label } from '@svm/model';
import { inlierProbability } from '@svm/model/formats';
import type { CoreModel } from '@svm/model/table';
import { aboutFile, STANDARD_STREAM } from '../files/input.js';
import { isTableModel, openModel, type SavedModel } from '../files/models.js';
import { modulePath } from '../files/modules.js';
import { checkOutputs, writeOutput } from '../files/output.js';
import { readRows, type RowFlags, type Rows } from '../files/rows.js';
import { print, toJson } from '../terminal/print.js';

export interface PredictFlags extends RowFlags {
  readonly output?: string;
  readonly probability?: boolean;
  readonly decision?: boolean;
  readonly keep?: readonly string[];
}

interface Results {
  readonly predictions: readonly Label[];
  readonly classes?: readonly Label[];
  readonly probabilities?: readonly ArrayLike<number>[];
  readonly decisions?: readonly (number | ArrayLike<number>)[];
  readonly kept?: Readonly<Record<string, readonly unknown[]>>;
}

export async function predict(modelPath: string, path: string, flags: PredictFlags): Promise<void> {
  const { output = STANDARD_STREAM } = flags;
  await checkOutputs([output], [modelPath, path, flags.range, modulePath(flags.kernel)]);
  const model = await openModel(modelPath, flags.kernel);
  const core: CoreModel = model.core;
  const { X, table } = await readRows(path, model, flags, false);
  const kept = flags.keep && (await aboutFile(path, () => keptColumns(table, flags.keep)));
  const calibrated = flags.probability ? probabilities(model, X) : undefined;
  const results: Results = {
    predictions: core.predict(X),
    ...(flags.decision && {
      classes: core.classes,
      decisions: core.decisionFunction(X),
    }),
    ...calibrated,
    kept,
  };
  if (flags.json) print(toJson(results));
  if (flags.json && output === STANDARD_STREAM) return;
  await writeOutput(
    output,
    /\.json$/i.test(output) ? `${toJson(results)}\n` : await asText(model, results),
  );
}

function probabilities(
  model: SavedModel,
  X: Rows['X'],
): Pick<Results, 'classes' | 'probabilities'> {
  const core: CoreModel = model.core;
  const marks = isTableModel(model) ? undefined : model.densityMarks;
  if (marks) {
    const inliers = Array.from(core.decisionFunction(X) as ArrayLike<number>, (f) =>
      inlierProbability(marks, f),
    );
    return { classes: [-1, 1], probabilities: inliers.map((p) => [1 - p, p]) };
  }
  if (!core.calibrated)
    throw new Error('The model has no probabilities: train a classifier with --probability.');
  return { classes: core.classes, probabilities: core.predictProba(X) };
}

async function keptColumns(
  table: Rows['table'],
  flags: PredictFlags['keep'],
): Promise<Results['kept']> {
  if (!table) throw new Error('--keep is for tables: LIBSVM data has no named columns.');
  const { columnList, findColumn } = await import('../files/tables.js');
  const names = columnList(table, flags);
  return Object.fromEntries(names.map((name) => [name, table.cells(findColumn(table, name))]));
}

/** CSV with a header, or for LIBSVM data bare numbers, as `svm-predict` writes them. */
async function asText(model: SavedModel, results: Results): Promise<string> {
  const { predictions, classes = [], probabilities, decisions, kept = {} } = results;
  const isBare = !isTableModel(model) && !probabilities && !decisions;
  if (isBare && typeof predictions[0] === 'number') return `${predictions.join('\n')}\n`;

  const { cellText, writeCsv } = await import('../files/tables.js');
  const each = (prefix: string): string[] => classes.map((label) => `${prefix}_${label}`);
  const header = [...Object.keys(kept), 'prediction'];
  if (probabilities) header.push(...each('probability'));
  if (decisions)
    header.push(...(typeof decisions[0] === 'number' ? ['decision'] : each('decision')));
  const spread = (values: number | ArrayLike<number> = []): number[] =>
    typeof values === 'number' ? [values] : Array.from(values);
  const columns = Object.values(kept);
  const rows = predictions.map((prediction, row) => [
    ...columns.map((cells) => cellText(cells[row])),
    prediction,
    ...spread(probabilities?.[row]),
    ...spread(decisions?.[row]),
  ]);
  return writeCsv(isBare ? rows : [header, ...rows]);
}

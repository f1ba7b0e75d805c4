import { range, selectRows, type Matrix } from '@svm/kernels';
import type { Model } from '@svm/model';
import type { Training } from '@svm/model/formats';
import { featureNames, type Feature } from '@svm/model/table';
import { thin } from '../points/points.js';
import { taskOf } from '../state/settings.js';

interface Axis {
  readonly name: string;
  readonly values: readonly number[];
}

/** A sample of a file's rows, to be plotted on any two of its axes. */
export interface View {
  readonly axes: readonly Axis[];
  readonly labels: readonly string[];
  /** The positions of rows that were misclassified when held out. */
  readonly wrong: readonly number[];
}

const MOST = { rows: 1000, axes: 100 };

export function viewOf(training: Training<{ core: Model }>, features?: readonly Feature[]): View {
  const { model, cv, y } = training;
  const rows = thin(Array.from(range(training.rows)), MOST.rows);
  const sample = selectRows(training.X as Matrix, rows);
  const axes = featureAxes(sample, features);
  const task = taskOf(model.core.type);
  if (!cv || !y) {
    const verdicts = Array.from(model.core.predict(sample), (sign) =>
      sign === 1 ? 'inlier' : 'outlier',
    );
    return { axes, labels: verdicts, wrong: [] };
  }
  const truth = rows.map((row) => y[row]);
  const predicted = rows.map((row) => cv.answers.predictions[row]);
  if (task === 'regression') {
    const answers = [
      { name: 'True value', values: truth as number[] },
      { name: 'Prediction', values: predicted as number[] },
    ];
    return { axes: [...answers, ...axes], labels: [], wrong: [] };
  }
  const wrong = truth.flatMap((label, at) => (label === predicted[at] ? [] : [at]));
  return { axes, labels: truth.map(String), wrong };
}

/** The first columns in the file's own units. Those with only two values make poor axes, and go last. */
function featureAxes(X: Matrix, features?: readonly Feature[]): Axis[] {
  const names = features && featureNames(features);
  const axes = Array.from({ length: Math.min(X.cols, MOST.axes) }, (_, column) => {
    const name = names?.[column] ?? `Feature ${column + 1}`;
    const feature = features?.find((feature) => feature.name === name);
    const { centre, scale } = feature && 'scale' in feature ? feature : { centre: 0, scale: 1 };
    const values = Array.from(
      { length: X.rows },
      (_, row) => centre + scale * entry(X, row, column),
    );
    return { name, values };
  });
  const isBinary = ({ values }: Axis): number => Number(new Set(values).size <= 2);
  return axes.sort((a, b) => isBinary(a) - isBinary(b));
}

function entry(X: Matrix, row: number, column: number): number {
  if (X.kind === 'dense') return X.values[row * X.cols + column];
  const at = X.indices.subarray(X.indptr[row], X.indptr[row + 1]).indexOf(column);
  return at < 0 ? 0 : X.values[X.indptr[row] + at];
}

import { selectRows } from '../kernel/data.js';
import { toDense } from '../matrix/convert.js';
import type { DenseMatrix, Matrix } from '../matrix/matrix.js';

/** Up to `count` distinct rows, spread by the golden ratio so that no period in the data is met. */
export function sampleRows(rows: number, count: number): Int32Array {
  const taken = Math.min(rows, count);
  return Int32Array.from({ length: taken }, (_, k) =>
    Math.floor(((k + ((k * 0.618034) % 1)) * rows) / taken),
  );
}

/** A few rows, with every value stored. */
export function denseSample(matrix: Matrix): DenseMatrix {
  return toDense(selectRows(matrix, sampleRows(matrix.rows, 64)));
}

/** The share of values that are not zero. */
export function density(matrix: Matrix): number {
  if (matrix.kind === 'csr') return matrix.values.length / (matrix.rows * matrix.cols);
  const { values } = matrix;
  let count = 0;
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) count++;
  return count / values.length;
}

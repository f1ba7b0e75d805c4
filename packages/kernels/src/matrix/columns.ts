import type { CsrMatrix, Matrix, Vector } from './matrix.js';

/** A sparse matrix whose width is no greater than its size calls for. */
export interface Compacted {
  readonly matrix: CsrMatrix;
  /** The original number of each column, ascending; absent when they are unchanged. */
  readonly columns?: Int32Array;
}

/** Drops the empty columns of a very wide matrix, so that arrays by column stay small. */
export function compactColumns(matrix: CsrMatrix): Compacted {
  if (matrix.cols <= 2 * matrix.values.length + 1024) return { matrix };
  const columns = matrix.indices
    .slice()
    .sort()
    .filter((column, at, sorted) => column !== sorted[at - 1]);
  const indices = matrix.indices.map((column) => findColumn(columns, column));
  return { matrix: { ...matrix, indices, cols: columns.length }, columns };
}

/** The position of `column` in an ascending list, or −1. */
export function findColumn(columns: Int32Array, column: number): number {
  let low = 0;
  for (let high = columns.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (columns[middle] < column) low = middle + 1;
    else high = middle;
  }
  return columns[low] === column ? low : -1;
}

/** Each column's mean and population variance. `weights` (default 1) count as repeats of a row. */
export function columnMoments(
  matrix: Matrix,
  weights?: Vector,
): { mean: Float64Array; variance: Float64Array } {
  const { rows, cols, values } = matrix;
  const sparse = matrix.kind === 'csr' ? matrix : undefined;
  const mean = new Float64Array(cols);
  const variance = new Float64Array(cols);
  const seen = new Float64Array(cols);
  let total = 0;
  // Welford's update, which gives exactly zero for a constant column however large its value.
  for (let row = 0; row < rows; row++) {
    const weight = weights ? weights[row] : 1;
    if (weight === 0) continue;
    total += weight;
    const start = sparse ? sparse.indptr[row] : row * cols;
    const end = sparse ? sparse.indptr[row + 1] : start + cols;
    const denseShare = weight / total;
    for (let at = start; at < end; at++) {
      const column = sparse ? sparse.indices[at] : at - start;
      const offset = values[at] - mean[column];
      mean[column] += offset * (sparse ? weight / (seen[column] += weight) : denseShare);
      variance[column] += weight * offset * (values[at] - mean[column]);
    }
  }
  for (let column = 0; column < cols && total > 0; column++) {
    const stored = sparse ? seen[column] / total : 1;
    variance[column] = variance[column] / total + mean[column] ** 2 * stored * (1 - stored);
    mean[column] *= stored;
  }
  return { mean, variance };
}

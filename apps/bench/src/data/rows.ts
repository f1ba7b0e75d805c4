import type { Floats, Matrix } from '@svm/kernels';

/** Calls `visit` on each stored entry of a row. */
export function forEachEntry(
  X: Matrix,
  row: number,
  visit: (column: number, value: number) => void,
): void {
  if (X.kind === 'csr') {
    for (let at = X.indptr[row]; at < X.indptr[row + 1]; at++) visit(X.indices[at], X.values[at]);
  } else {
    for (let column = 0; column < X.cols; column++) visit(column, X.values[row * X.cols + column]);
  }
}

export function denseRow(X: Matrix, row: number): Floats {
  const values = new Float64Array(X.cols);
  forEachEntry(X, row, (column, value) => (values[column] = value));
  return values;
}

/** The product of a row and a dense vector, in float64. */
export function dot(X: Matrix, row: number, vector: Floats): number {
  const { values, cols } = X;
  let sum = 0;
  if (X.kind === 'csr') {
    const { indices, indptr } = X;
    for (let at = indptr[row]; at < indptr[row + 1]; at++) sum += values[at] * vector[indices[at]];
  } else {
    for (let column = 0; column < cols; column++)
      sum += values[row * cols + column] * vector[column];
  }
  return sum;
}

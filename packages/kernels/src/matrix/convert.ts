import { csr, dense, floatsLike, isList } from './matrix.js';
import type { CsrMatrix, DenseMatrix, Floats, Matrix, MatrixLike, Vector } from './matrix.js';

/** True for a value shaped like the result of `dense` or `csr`. */
export function isMatrix(value: unknown): value is Matrix {
  const kind = (value as Matrix | undefined)?.kind;
  return kind === 'dense' || kind === 'csr';
}

/** Checks a matrix given in any form. Errors call it `name` (default `X`) and count from 0. */
export function toMatrix(X: MatrixLike, name = 'X'): Matrix {
  let matrix: Matrix;
  if (isMatrix(X)) matrix = X.kind === 'csr' ? csr(X) : dense(X.values, X.rows, X.cols);
  else if (Array.isArray(X)) matrix = stack(X, name);
  else throw new TypeError(`${name} must be an array of rows, or the result of dense() or csr()`);

  const at = firstNotFinite(matrix.values);
  if (at < 0) return matrix;
  const [row, column] =
    matrix.kind === 'csr'
      ? [matrix.indptr.findIndex((start) => start > at) - 1, matrix.indices[at]]
      : [Math.floor(at / matrix.cols), at % matrix.cols];
  throw new RangeError(
    `${name} has ${matrix.values[at]} at row ${row}, column ${column}; every value must be finite`,
  );
}

function firstNotFinite(values: Floats): number {
  // A sum is finite only if its terms are, and testing eight at once is several times quicker.
  let at = 0;
  for (; at + 8 <= values.length; at += 8) {
    const low = values[at] + values[at + 1] + (values[at + 2] + values[at + 3]);
    if ((low + (values[at + 4] + values[at + 5] + (values[at + 6] + values[at + 7]))) * 0 !== 0)
      break;
  }
  for (; at < values.length; at++) if (values[at] * 0 !== 0) return at;
  return -1;
}

function stack(rows: readonly Vector[], name: string): DenseMatrix {
  const cols = isList(rows[0]) ? rows[0].length : 0;
  const single = rows.every(
    (row) => (row as Floats | null)?.[Symbol.toStringTag] === 'Float32Array',
  );
  const values = new (single ? Float32Array : Float64Array)(rows.length * cols);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row)) throw new TypeError(`row ${i} of ${name} is not an array of numbers`);
    if (row.length !== cols) {
      throw new RangeError(`row ${i} of ${name} has ${row.length} values, but row 0 has ${cols}`);
    }
    for (let column = 0; column < cols; column++) {
      const value: unknown = row[column];
      if (typeof value !== 'number') {
        const shown = typeof value === 'string' ? `the text "${value}"` : String(value);
        throw new TypeError(`${name} has ${shown} at row ${i}, column ${column}, not a number`);
      }
      values[i * cols + column] = value;
    }
  }
  return { kind: 'dense', values, rows: rows.length, cols };
}

/** The same matrix with only its non-zero values stored. */
export function toSparse(matrix: Matrix): CsrMatrix {
  if (matrix.kind === 'csr') return matrix;
  const { rows, cols, values: all } = matrix;
  let count = 0;
  for (let at = 0; at < all.length; at++) if (all[at] !== 0) count++;
  const values = floatsLike(all, count);
  const indices = new Int32Array(count);
  const indptr = new Int32Array(rows + 1);
  for (let row = 0, next = 0; row < rows; row++) {
    for (let column = 0; column < cols; column++) {
      const value = all[row * cols + column];
      if (value === 0) continue;
      values[next] = value;
      indices[next++] = column;
    }
    indptr[row + 1] = next;
  }
  return { kind: 'csr', values, indices, indptr, rows, cols };
}

/** The same matrix with every value stored. A sparse one is padded or cut to `cols` (default: its own). */
export function toDense(matrix: Matrix, cols = matrix.cols): DenseMatrix {
  if (matrix.kind === 'dense') return matrix;
  const { rows, indices, indptr } = matrix;
  const values = floatsLike(matrix.values, rows * cols);
  for (let row = 0; row < rows; row++) {
    for (let at = indptr[row]; at < indptr[row + 1] && indices[at] < cols; at++) {
      values[row * cols + indices[at]] = matrix.values[at];
    }
  }
  return { kind: 'dense', values, rows, cols };
}

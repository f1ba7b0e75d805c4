import { isMatrix, toDense, toMatrix } from '../matrix/convert.js';
import { floatsLike } from '../matrix/matrix.js';
import type { DenseMatrix, Matrix, MatrixLike, Vector } from '../matrix/matrix.js';
import { checkKernel, leaves } from './kernel.js';
import type { Kernel } from './kernel.js';

/** The items of a custom kernel. */
export interface ItemList<Item> {
  readonly kind: 'items';
  readonly items: readonly Item[];
  readonly rows: number;
}

/** Rows of a precomputed matrix. A training row's id is also its column, so a subset slices both ways. */
export interface PrecomputedRows {
  readonly kind: 'precomputed';
  readonly ids: Int32Array;
  /** Support vectors need none: the rows to predict bring the values. */
  readonly matrix?: DenseMatrix;
  readonly rows: number;
  readonly cols: number;
}

/** Checked rows, in the form that their kernel reads. */
export type Data<Item = Vector> = Matrix | ItemList<Item> | PrecomputedRows;

/** What a caller may give as X for a kernel over `Item`. */
export type Rows<Item = Vector> = readonly Item[] | ([Item] extends [Vector] ? Matrix : never);

/**
 * Checks X for a kernel. With `training`, X holds rows to predict, and a dense X must be as wide as
 * the training rows.
 */
export function toData<Item>(
  kernel: Kernel<Item>,
  X: Rows<Item> | Data<Item>,
  training?: Data<Item>,
): Data<Item> {
  checkKernel(kernel);
  const given = X as Data<Item> | undefined;
  if (given?.kind === 'items' || given?.kind === 'precomputed') return given;
  if (!isMatrix(X) && leaves(kernel).every((leaf) => leaf.kind === 'custom')) {
    if (!Array.isArray(X)) throw new TypeError(`X must be an array of items for "${kernel.name}"`);
    return { kind: 'items', items: X as Item[], rows: X.length };
  }
  const matrix = toMatrix(X as MatrixLike);
  const { rows, cols } = matrix;
  const anyWidth = matrix.kind === 'csr' && kernel.kind !== 'precomputed';
  if (training && 'cols' in training && rows > 0 && !anyWidth && cols !== training.cols) {
    throw new RangeError(`X has ${cols} columns, but the model was trained on ${training.cols}`);
  }
  if (kernel.kind !== 'precomputed') return matrix;
  if (!training && rows !== cols) {
    throw new RangeError(`a precomputed Gram matrix must be square, not ${rows} × ${cols}`);
  }
  const square = toDense(matrix);
  if (!training) checkSymmetric(square);
  return { kind: 'precomputed', ids: range(rows), matrix: square, rows, cols };
}

function checkSymmetric({ values, rows }: DenseMatrix): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < i; j++) {
      const [below, above] = [values[i * rows + j], values[j * rows + i]];
      if (below === above) continue;
      const size = Math.abs(values[i * rows + i]) + Math.abs(values[j * rows + j]);
      if (Math.abs(below - above) <= 1e-5 * (size + Math.abs(below))) continue;
      throw new RangeError(
        `a precomputed Gram matrix must be symmetric, but row ${i}, column ${j} is ${below} and row ${j}, column ${i} is ${above}`,
      );
    }
  }
}

/** The `count` whole numbers from `start` (default 0). */
export function range(count: number, start = 0): Int32Array {
  const numbers = new Int32Array(count);
  for (let at = 0; at < count; at++) numbers[at] = start + at;
  return numbers;
}

/** A copy that holds the given rows, in the given order. */
export function selectRows<Source extends Data<unknown>>(data: Source, index: Vector): Source {
  const rows = index.length;
  if (data.kind === 'items') {
    return { ...data, rows, items: Array.from(index, (row) => data.items[row]) };
  }
  if (data.kind === 'precomputed') {
    return { ...data, rows, ids: Int32Array.from(index, (row) => data.ids[row]) };
  }
  const matrix: Matrix = data;
  const sparse = matrix.kind === 'csr' ? matrix : undefined;
  const startOf = (row: number): number => (sparse ? sparse.indptr[row] : row * data.cols);
  const indptr = new Int32Array(rows + 1);
  for (let at = 0; at < rows; at++) {
    indptr[at + 1] = indptr[at] + startOf(index[at] + 1) - startOf(index[at]);
  }
  const values = floatsLike(data.values, indptr[rows]);
  const indices = new Int32Array(sparse ? values.length : 0);
  for (let at = 0; at < rows; at++) {
    const start = startOf(index[at]);
    const length = indptr[at + 1] - indptr[at];
    copy(data.values, start, length, values, indptr[at]);
    if (sparse) copy(sparse.indices, start, length, indices, indptr[at]);
  }
  return sparse ? { ...data, rows, values, indices, indptr } : { ...data, rows, values };
}

/** `rows` consecutive rows from `first`. A matrix's values are not copied. */
export function sliceRows<Source extends Data<unknown>>(
  data: Source,
  first: number,
  rows: number,
): Source {
  if (rows === data.rows) return data;
  if (data.kind === 'dense') {
    return {
      ...data,
      rows,
      values: data.values.subarray(first * data.cols, (first + rows) * data.cols),
    };
  }
  if (data.kind !== 'csr') return selectRows(data, range(rows, first));
  const [start, end] = [data.indptr[first], data.indptr[first + rows]];
  return {
    ...data,
    rows,
    values: data.values.subarray(start, end),
    indices: data.indices.subarray(start, end),
    indptr: data.indptr.subarray(first, first + rows + 1).map((at) => at - start),
  };
}

type Numbers = Float32Array | Float64Array | Int32Array;

function copy(from: Numbers, start: number, length: number, to: Numbers, at: number): void {
  // Making a view costs more than copying a short row.
  if (length > 48) to.set(from.subarray(start, start + length), at);
  else for (let k = 0; k < length; k++) to[at + k] = from[start + k];
}

/** Reads rows as a custom kernel sees them: the items, or each matrix row as a dense array. */
export function itemReader<Item>(data: Data<Item>): (row: number) => Item {
  if (data.kind === 'items') return (row) => data.items[row];
  const { values, cols } = toDense(data as Matrix);
  return (row) => values.subarray(row * cols, (row + 1) * cols) as Item;
}

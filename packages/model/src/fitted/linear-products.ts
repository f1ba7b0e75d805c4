import { findColumn, toDense, toSparse } from '@svm/kernels';
import type { CsrMatrix, DenseMatrix, Floats, Matrix } from '@svm/kernels';

/** Sparse weights are spread out for quick look-up when that takes no more values than this. */
const SPREAD_VALUES = 2 ** 22;

/** Prepares to multiply rows by weight vectors. The products come row-major. */
export function linearProducts(weights: Matrix): (rows: Matrix) => Float64Array {
  const size = weights.rows * weights.cols;
  if (weights.kind === 'csr' && size > Math.max(SPREAD_VALUES, 8 * weights.values.length)) {
    const index = byColumn(weights);
    return (rows) => indexedProducts(toSparse(rows), index, weights.rows);
  }
  const { values, rows: machines, cols } = toDense(weights);
  return (rows) => {
    const out = new Float64Array(rows.rows * machines);
    for (let at = 0; at < machines; at++) {
      const w = values.subarray(at * cols, (at + 1) * cols);
      if (rows.kind === 'csr') sparseProducts(rows, w, out.subarray(at), machines);
      else denseProducts(rows, w, out.subarray(at), machines);
    }
    return out;
  };
}

/** Four rows at a time, which share each weight and do not wait for each other's additions. */
function denseProducts(
  { values, rows, cols }: DenseMatrix,
  w: Floats,
  out: Float64Array,
  stride: number,
): void {
  for (let row = 0; row < rows; row += 4) {
    const last = (rows - 1) * cols;
    const i0 = row * cols;
    const i1 = Math.min(i0 + cols, last);
    const i2 = Math.min(i1 + cols, last);
    const i3 = Math.min(i2 + cols, last);
    // prettier-ignore
    let a = 0, b = 0, c = 0, d = 0;
    for (let at = 0; at < cols; at++) {
      const weight = w[at];
      a += values[i0 + at] * weight;
      b += values[i1 + at] * weight;
      c += values[i2 + at] * weight;
      d += values[i3 + at] * weight;
    }
    out[row * stride] = a;
    if (row + 1 < rows) out[(row + 1) * stride] = b;
    if (row + 2 < rows) out[(row + 2) * stride] = c;
    if (row + 3 < rows) out[(row + 3) * stride] = d;
  }
}

function sparseProducts(
  { values, indices, indptr, rows }: CsrMatrix,
  w: Floats,
  out: Float64Array,
  stride: number,
): void {
  for (let row = 0; row < rows; row++) {
    let at = indptr[row];
    let end = indptr[row + 1];
    // Columns that the model never saw come last, and count for nothing.
    while (end > at && indices[end - 1] >= w.length) end--;
    let sum = 0;
    for (; at + 3 < end; at += 4) {
      sum +=
        values[at] * w[indices[at]] +
        values[at + 1] * w[indices[at + 1]] +
        (values[at + 2] * w[indices[at + 2]] + values[at + 3] * w[indices[at + 3]]);
    }
    for (; at < end; at++) sum += values[at] * w[indices[at]];
    out[row * stride] = sum;
  }
}

/** The weights in column order. */
interface ColumnIndex {
  readonly columns: Int32Array;
  readonly machines: Int32Array;
  readonly values: Float64Array;
}

function byColumn({ values, indices, indptr, rows }: CsrMatrix): ColumnIndex {
  const columns = indices.slice().sort();
  const index = {
    columns,
    machines: new Int32Array(values.length),
    values: new Float64Array(values.length),
  };
  const taken = new Int32Array(values.length);
  for (let machine = 0; machine < rows; machine++) {
    for (let at = indptr[machine]; at < indptr[machine + 1]; at++) {
      const first = findColumn(columns, indices[at]);
      const place = first + taken[first]++;
      index.machines[place] = machine;
      index.values[place] = values[at];
    }
  }
  return index;
}

function indexedProducts(matrix: CsrMatrix, index: ColumnIndex, count: number): Float64Array {
  const { columns, machines, values } = index;
  const out = new Float64Array(matrix.rows * count);
  for (let row = 0; row < matrix.rows; row++) {
    for (let at = matrix.indptr[row]; at < matrix.indptr[row + 1]; at++) {
      const column = matrix.indices[at];
      for (let place = findColumn(columns, column); columns[place] === column; place++) {
        out[row * count + machines[place]] += matrix.values[at] * values[place];
      }
    }
  }
  return out;
}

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
  const spread = toDense(weights);
  return (rows) =>
    rows.kind === 'csr' ? sparseProducts(rows, spread) : denseProducts(rows, spread);
}

function denseProducts({ values, rows, cols }: DenseMatrix, weights: DenseMatrix): Float64Array {
  const out = new Float64Array(rows * weights.rows);
  for (let row = 0, next = 0; row < rows; row++) {
    for (let machine = 0; machine < weights.rows; machine++) {
      out[next++] = dot(values, row * cols, weights.values, machine * cols, cols);
    }
  }
  return out;
}

/** Four running sums, because one would wait for each addition in turn. */
function dot(x: Floats, i: number, w: Floats, j: number, length: number): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  const end = i + length;
  for (; i + 3 < end; i += 4, j += 4) {
    a += x[i] * w[j];
    b += x[i + 1] * w[j + 1];
    c += x[i + 2] * w[j + 2];
    d += x[i + 3] * w[j + 3];
  }
  for (; i < end; i++, j++) a += x[i] * w[j];
  return a + b + (c + d);
}

function sparseProducts(
  { values, indices, indptr, rows }: CsrMatrix,
  weights: DenseMatrix,
): Float64Array {
  const { values: w, rows: machines, cols } = weights;
  const out = new Float64Array(rows * machines);
  for (let machine = 0; machine < machines; machine++) {
    const start = machine * cols;
    for (let row = 0; row < rows; row++) {
      let sum = 0;
      for (let at = indptr[row], end = indptr[row + 1]; at < end; at++) {
        const column = indices[at];
        if (column < cols) sum += values[at] * w[start + column];
      }
      out[row * machines + machine] = sum;
    }
  }
  return out;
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

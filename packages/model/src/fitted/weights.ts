import { compactColumns, toDense, toSparse } from '@svm/kernels';
import type { CsrMatrix, DenseMatrix, Kernel, Matrix } from '@svm/kernels';
import type { Steps } from '@svm/kernels/runtime';
import type { MachineState } from './state.js';

/** True for `linear()` itself. */
export function isLinear<Item>({ kind, name }: Kernel<Item>): boolean {
  return kind === 'builtin' && name === 'linear';
}

/** The terms of the machine whose weights are vector `at`. */
export function ownVector(at: number): Pick<MachineState, 'support' | 'coef'> {
  return { support: Int32Array.of(at), coef: Float64Array.of(1) };
}

/** Folds each linear machine into one vector, w = Σ coef · row. Mostly empty weights stay sparse. */
export function* weightVectors(
  rows: Matrix,
  machines: readonly MachineState[],
): Steps<{ vectors: Matrix; machines: MachineState[] }> {
  const vectors = yield* rows.kind === 'csr'
    ? sparseSums(rows, machines)
    : denseSums(rows, machines);
  return { vectors, machines: machines.map((machine, at) => ({ ...machine, ...ownVector(at) })) };
}

function* denseSums(rows: DenseMatrix, machines: readonly MachineState[]): Steps<Matrix> {
  const { cols } = rows;
  const values = new Float64Array(machines.length * cols);
  for (const [at, machine] of machines.entries()) {
    addDenseRows(rows, machine, values.subarray(at * cols, (at + 1) * cols));
    yield;
  }
  const sums: DenseMatrix = { kind: 'dense', values, rows: machines.length, cols };
  let filled = 0;
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) filled++;
  return 2 * filled < values.length ? toSparse(sums) : sums;
}

function addDenseRows(
  { values, cols }: DenseMatrix,
  { support, coef }: MachineState,
  sum: Float64Array,
): void {
  let k = 0;
  // Four rows at a time, so that the sum is read and written a quarter as often.
  for (; k + 3 < support.length; k += 4) {
    const i0 = support[k] * cols;
    const i1 = support[k + 1] * cols;
    const i2 = support[k + 2] * cols;
    const i3 = support[k + 3] * cols;
    const c0 = coef[k];
    const c1 = coef[k + 1];
    const c2 = coef[k + 2];
    const c3 = coef[k + 3];
    for (let at = 0; at < cols; at++) {
      sum[at] +=
        c0 * values[i0 + at] + c1 * values[i1 + at] + (c2 * values[i2 + at] + c3 * values[i3 + at]);
    }
  }
  for (; k < support.length; k++) {
    const [start, factor] = [support[k] * cols, coef[k]];
    for (let at = 0; at < cols; at++) sum[at] += factor * values[start + at];
  }
}

function* sparseSums(given: CsrMatrix, machines: readonly MachineState[]): Steps<Matrix> {
  const { matrix, columns } = compactColumns(given);
  const sum = new Float64Array(matrix.cols);
  const seen = new Uint8Array(matrix.cols);
  const touched = new Int32Array(matrix.cols);
  const parts: { indices: Int32Array; values: Float64Array }[] = [];
  const indptr = new Int32Array(machines.length + 1);
  for (const [at, machine] of machines.entries()) {
    const count = addSparseRows(matrix, machine, { sum, seen, touched });
    const indices = touched.slice(0, count).sort();
    const values = new Float64Array(count);
    for (let k = 0; k < count; k++) {
      const column = indices[k];
      values[k] = sum[column];
      sum[column] = seen[column] = 0;
      if (columns) indices[k] = columns[column];
    }
    parts.push({ indices, values });
    indptr[at + 1] = indptr[at] + count;
    yield;
  }
  const [rows, cols] = [machines.length, given.cols];
  const values = new Float64Array(indptr[rows]);
  const indices = new Int32Array(indptr[rows]);
  parts.forEach((part, at) => {
    values.set(part.values, indptr[at]);
    indices.set(part.indices, indptr[at]);
  });
  const sums: CsrMatrix = { kind: 'csr', values, indices, indptr, rows, cols };
  return 2 * values.length < rows * cols ? sums : toDense(sums);
}

/** Returns how many columns were touched. */
function addSparseRows(
  { values, indices, indptr }: CsrMatrix,
  { support, coef }: MachineState,
  { sum, seen, touched }: { sum: Float64Array; seen: Uint8Array; touched: Int32Array },
): number {
  let count = 0;
  for (let k = 0; k < support.length; k++) {
    const [end, factor] = [indptr[support[k] + 1], coef[k]];
    for (let at = indptr[support[k]]; at < end; at++) {
      const column = indices[at];
      sum[column] += factor * values[at];
      if (seen[column] === 1) continue;
      seen[column] = 1;
      touched[count++] = column;
    }
  }
  return count;
}

// The two loops over rows in memory, each with its scalar counterpart.
import type { Floats } from '@svm/kernels';
import { strideFor } from '@svm/kernels/runtime';
import type { Steps, Workspace } from '@svm/kernels/runtime';
import { runLoop } from '../loops.js';

/** Rows of kernel values: row k starts at `values[offsets[k]]`. */
export interface RowList {
  readonly values: Floats;
  readonly offsets: ArrayLike<number>;
}

/** sums += Σ coefs[k] · row k, strictly in order, so that how rows are batched changes nothing. */
export function* addRows(
  workspace: Workspace,
  { values, offsets }: RowList,
  coefs: ArrayLike<number>,
  sums: Float64Array,
): Steps {
  const [count, stride] = [offsets.length, sums.length];
  if (!workspace.simd) {
    for (let k = 0; k < count; k++) {
      for (let at = 0; at < stride; at++) sums[at] += coefs[k] * values[offsets[k] + at];
      yield;
    }
    return;
  }
  const [starts, weights] = [
    workspace.copy(Int32Array, offsets),
    workspace.copy(Float64Array, coefs),
  ];
  const span = strideFor(stride / (stride > 512 ? 2 * Math.ceil(stride / 8192) : 1));
  const args = [
    values.byteOffset,
    starts.byteOffset,
    weights.byteOffset,
    count,
    sums.byteOffset,
    stride,
    span,
  ];
  yield* runLoop(
    workspace,
    'addRows',
    values,
    Math.ceil(stride / span),
    args,
    0.25 * count * stride,
  );
  workspace.free(starts, weights);
}

/** Copies the listed columns of each row of `from` to the matching row of `to`. */
export function* gatherRows(
  workspace: Workspace,
  from: RowList,
  columns: Int32Array,
  to: RowList,
): Steps {
  const count = from.offsets.length;
  if (!workspace.simd) {
    for (let k = 0; k < count; k++) {
      columns.forEach(
        (column, at) => (to.values[to.offsets[k] + at] = from.values[from.offsets[k] + column]),
      );
      yield;
    }
    return;
  }
  const stride = strideFor(columns.length);
  const list = workspace.alloc(Int32Array, stride).fill(0, columns.length);
  list.set(columns);
  const [sources, targets] = [from, to].map(({ offsets }) => workspace.copy(Int32Array, offsets));
  const band = Math.ceil(50e3 / stride);
  const args = [
    from.values.byteOffset,
    sources.byteOffset,
    to.values.byteOffset,
    targets.byteOffset,
  ];
  args.push(count, band, list.byteOffset, stride);
  yield* runLoop(workspace, 'gatherRows', to.values, Math.ceil(count / band), args, count * stride);
  workspace.free(list, sources, targets);
}

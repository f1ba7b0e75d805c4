// The two loops over rows in memory, each with its scalar counterpart.
import type { Floats } from '@svm/kernels';
import { strideFor } from '@svm/kernels/runtime';
import type { Steps, Workspace } from '@svm/kernels/runtime';
import { runLoop } from '../loops.js';

/** Entry (i, j) is `values[rows[i] + columns[j]]`. */
export interface Block {
  readonly values: Floats;
  readonly rows: ArrayLike<number>;
  readonly columns: ArrayLike<number>;
}

/**
 * sums += Σ coefs[k] · (the row from `values[offsets[k]]`), strictly in order, so that how rows are
 * batched changes nothing.
 */
export function* addRows(
  workspace: Workspace,
  values: Floats,
  offsets: ArrayLike<number>,
  coefs: ArrayLike<number>,
  sums: Float64Array,
): Steps {
  const count = offsets.length;
  const stride = sums.length;
  if (!workspace.simd) {
    for (let k = 0; k < count; k++) {
      for (let at = 0; at < stride; at++) sums[at] += coefs[k] * values[offsets[k] + at];
      yield;
    }
    return;
  }
  const terms = workspace.alloc(Float64Array, 2 * count);
  terms.set(coefs);
  terms.set(offsets, count);
  const halves = count * stride > 2 ** 17 ? 2 * Math.ceil(stride / 8192) : 1;
  const span = strideFor(stride / halves);
  const args = [values.byteOffset, terms.byteOffset, count, sums.byteOffset, stride, span];
  const tasks = Math.ceil(stride / span);
  yield* runLoop(workspace, 'addRows', values, tasks, args, 0.25 * count * stride);
  workspace.free(terms);
}

/** Copies one block to another of the same shape. */
export function* copyBlock(workspace: Workspace, from: Block, to: Block): Steps {
  const count = from.rows.length;
  const width = from.columns.length;
  if (count === 0) return;
  if (!workspace.simd) {
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < width; j++) {
        to.values[to.rows[i] + to.columns[j]] = from.values[from.rows[i] + from.columns[j]];
      }
      yield;
    }
    return;
  }
  const lists = workspace.alloc(Int32Array, 2 * (count + width));
  lists.set(from.rows);
  lists.set(to.rows, count);
  lists.set(from.columns, 2 * count);
  lists.set(to.columns, 2 * count + width);
  const band = 16 * Math.ceil(4e3 / width);
  const args = [from.values.byteOffset, to.values.byteOffset, lists.byteOffset, count, width, band];
  yield* runLoop(workspace, 'copyBlock', to.values, Math.ceil(count / band), args, count * width);
  workspace.free(lists);
}

// The two loops over rows in memory, each with its scalar counterpart.
import type { Floats } from '@svm/kernels';
import { loopFor, strideFor } from '@svm/kernels/runtime';
import type { Steps, Workspace } from '@svm/kernels/runtime';
import { program } from '../loops.js';

/** A few milliseconds' work. Tasks are as large as this allows, since long spans of a row stream best. */
const TASK_VALUES = 2 ** 24;

/** Entry (i, j) is `values[rows[i] + columns[j]]`. */
export interface Block {
  readonly values: Floats;
  readonly rows: ArrayLike<number>;
  readonly columns: ArrayLike<number>;
  /** The length of a whole row, given when the rows are likely to be out of cache. */
  readonly length?: number;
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
  // Whole eights are made up with copies of the first row, times zero.
  const padded = (count + 7) & ~7;
  const terms = workspace.alloc(Float64Array, 2 * padded);
  terms
    .fill(0, count, padded)
    .fill(offsets[0], padded + count)
    .set(coefs);
  terms.set(offsets, padded);
  const { threads } = workspace;
  const parts =
    count * stride > 2 ** 17 ? threads * Math.ceil((count * stride) / threads / TASK_VALUES) : 1;
  const span = strideFor(Math.max(stride / parts, 256));
  const args = [values.byteOffset, terms.byteOffset, padded, sums.byteOffset, stride, span];
  const tasks = Math.ceil(stride / span);
  yield* workspace.run(program, loopFor('addRows', values), tasks, args, 0.25 * count * stride);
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
  const { length = 0 } = from;
  args.push(length < 40 * width ? length * from.values.BYTES_PER_ELEMENT : 0);
  yield* workspace.run(
    program,
    loopFor('copyBlock', to.values),
    Math.ceil(count / band),
    args,
    count * width,
  );
  workspace.free(lists);
}

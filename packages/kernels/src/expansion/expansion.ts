import { sliceRows } from '../kernel/data.js';
import type { Data } from '../kernel/data.js';
import type { Kernel } from '../kernel/kernel.js';
import type { Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { hasTiles } from '../tiles/open.js';
import { PackedSupport } from './packed.js';
import { plainExpansion } from './plain.js';
import type { Expansion, IsSettled, KernelSum } from './plain.js';
import { enterScratch, leaveScratch } from './scratch.js';

export type { Expansion, IsSettled, KernelSum };

/** The settings of an expansion. */
export interface ExpansionOptions {
  /** The error that a sum may have; quicker arithmetic is used where it allows. Default 0: float64. */
  readonly accuracy?: number;
  /** Default: every core, up to 16. */
  readonly threads?: number;
}

/** Rows are taken in batches of about this many values, which bounds the scratch area. */
const BATCH_VALUES = 2 ** 20;

/** Prepares to evaluate `sums` over `support`. It owns plain arrays only, so there is nothing to free. */
export function expansion<Item>(
  kernel: Kernel<Item>,
  support: Data<Item>,
  sums: readonly KernelSum[],
  { accuracy = 0, threads }: ExpansionOptions = {},
): Expansion<Item> {
  const plain = plainExpansion(kernel, support, sums);
  const fast = hasTiles(kernel, support);

  function* evaluate(queries: Data<Item>, isSettled?: IsSettled): Steps<Float64Array> {
    const scratch = fast && hasTiles(kernel, queries) ? enterScratch(threads) : undefined;
    if (!scratch) return yield* plain.evaluate(queries);
    try {
      let packed = scratch.models.get(sums) as PackedSupport | undefined;
      packed ??= new PackedSupport(
        scratch.workspace,
        kernel as Kernel,
        support as Matrix,
        sums,
        accuracy,
      );
      scratch.models.set(sums, packed);
      const matrix = queries as Matrix;
      const out = new Float64Array(matrix.rows * sums.length);
      const widest = Math.max(support.rows, sums.length, matrix.values.length / matrix.rows);
      const batch = Math.min(4096, Math.max(64, 8 * Math.floor(BATCH_VALUES / widest / 8)));
      for (let first = 0; first < matrix.rows; first += batch) {
        const count = Math.min(batch, matrix.rows - first);
        const rows = sliceRows(matrix, first, count);
        yield* packed.evaluate(
          rows,
          out.subarray(first * sums.length, (first + count) * sums.length),
          isSettled,
        );
      }
      return out;
    } finally {
      leaveScratch();
    }
  }
  // A private copy of the list is this expansion's key in the scratch area.
  sums = [...sums];
  return { evaluate };
}

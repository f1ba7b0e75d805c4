import type { Data } from '../kernel/data.js';
import type { Kernel } from '../kernel/kernel.js';
import { pointwise } from '../kernel/pointwise.js';
import type { Vector } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { inSlices } from '../tiles/scalar.js';

/** Σ coef[j] · K(support[terms[j]], x). */
export interface KernelSum {
  readonly terms: Vector;
  readonly coef: Vector;
}

/** Whether the sums of a row, which begin at `sums[start]`, are enough if each is out by `error`. */
export type IsSettled = (sums: Float64Array, start: number, error: number) => boolean;

/** Weighted sums of kernel values, each support vector evaluated once for all of them. */
export interface Expansion<Item> {
  /**
   * The sums for each row, row-major. `queries` come from `toData`. With `isSettled`, a row that it
   * accepts may be left less accurate.
   */
  evaluate(queries: Data<Item>, isSettled?: IsSettled): Steps<Float64Array>;
}

/** An `expansion` in plain float64 on the calling thread, which brings no WebAssembly into a bundle. */
export function plainExpansion<Item>(
  kernel: Kernel<Item>,
  support: Data<Item>,
  sums: readonly KernelSum[],
): Expansion<Item> {
  let against: ReturnType<typeof pointwise<Item>> | undefined;

  function* evaluate(queries: Data<Item>): Steps<Float64Array> {
    const value = (against ??= pointwise(kernel, support))(queries);
    const values = new Float64Array(support.rows);
    const out = new Float64Array(queries.rows * sums.length);
    for (let row = 0; row < queries.rows; row++) {
      yield* inSlices(support.rows, (column) => (values[column] = value(row, column)));
      sums.forEach(({ terms, coef }, sum) => {
        let total = 0;
        for (let at = 0; at < terms.length; at++) total += coef[at] * values[terms[at]];
        out[row * sums.length + sum] = total;
      });
    }
    return out;
  }
  return { evaluate };
}

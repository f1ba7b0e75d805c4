import { toDense } from '../../matrix/convert.js';
import type { Floats, Matrix } from '../../matrix/matrix.js';
import type { Steps } from '../../runtime/steps.js';
import { batchesOf } from './listing.js';

/** Rows this long, in steps, keep each value in 16 bits and each squared distance in 32. */
export const LONGEST_ROW = 32000;

/** How values become 16-bit integers: round((value − centre) / step). */
export interface Grid {
  readonly step: number;
  readonly centre: Float64Array;
  /** The squared rounding, in steps, past which a row does not fit. */
  readonly slack: number;
}

/** The step of which every sampled value is a small multiple, as with pixels and counts. */
export function exactGrid(sample: Floats, centre: Float64Array): Grid | undefined {
  let least = Infinity;
  let most = 0;
  for (let at = 0; at < sample.length; at++) {
    const size = Math.abs(sample[at]);
    if (size > 0 && size < least) least = size;
    if (size > most) most = size;
  }
  const step = most / Math.round(most / least);
  if (!(most / step <= 4096)) return undefined;
  for (let at = 0; at < sample.length; at++) {
    if (Math.abs(sample[at] / step - Math.round(sample[at] / step)) > 1e-3) return undefined;
  }
  const onGrid = centre.map((value) => Math.round(value / step) * step);
  return { step, centre: onGrid, slack: 1e-7 * centre.length };
}

/** The finest grid that holds every row. Its rounding moves rows by about 1e-5 of the longest. */
export function* finestGrid(matrix: Matrix, centre: Float64Array): Steps<Grid> {
  let longest = 0;
  for (const [batch] of batchesOf(matrix, matrix.cols)) {
    yield (longest = Math.max(longest, longestRow(toDense(batch).values, centre)));
  }
  return { step: Math.sqrt(longest) / (0.97 * LONGEST_ROW) || 1, centre, slack: Infinity };
}

/** The greatest squared distance of a row from the centre. */
function longestRow(values: Floats, centre: Float64Array): number {
  let longest = 0;
  for (let at = 0; at < values.length;) {
    let sum = 0;
    for (let column = 0; column < centre.length; column++)
      sum += (values[at++] - centre[column]) ** 2;
    if (sum > longest) longest = sum;
  }
  return longest;
}

import type { Floats, Matrix } from '../../matrix/matrix.js';
import type { Steps } from '../../runtime/steps.js';
import { RowReader } from './row-reader.js';

/** Rows this long, in steps, keep each value in 16 bits and each squared distance in 32. */
const LONGEST_ROW = 32000;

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
  const reader = new RowReader(matrix, matrix.cols);
  let longest = 0;
  for (let row = 0; row < matrix.rows; row++) {
    reader.seek(row);
    longest = Math.max(longest, squaredLength(reader.values, reader.start, centre));
    if (row % 256 === 255) yield;
  }
  return { step: Math.sqrt(longest) / (0.97 * LONGEST_ROW) || 1, centre, slack: Infinity };
}

function squaredLength(values: Floats, start: number, centre: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < centre.length; at++) sum += (values[start + at] - centre[at]) ** 2;
  return sum;
}

const ROUNDER = 1.5 * 2 ** 52;

/** Writes one row on the grid and gives its squared length in steps, or NaN if it does not fit. */
export function snapRow({ step, centre, slack }: Grid, reader: RowReader, out: Int16Array): number {
  const { values, start } = reader;
  const perUnit = 1 / step;
  let length = 0;
  let moved = 0;
  for (let at = 0; at < centre.length; at++) {
    const exact = (values[start + at] - centre[at]) * perUnit;
    // Several times quicker than Math.round.
    const whole = exact + ROUNDER - ROUNDER;
    out[at] = whole;
    length += whole * whole;
    moved += (exact - whole) * (exact - whole);
  }
  const fits = reader.beyond('absolute') === 0 && moved <= slack && length <= LONGEST_ROW ** 2;
  return fits ? length : NaN;
}

import type { Floats, Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import type { ArrayType } from '../runtime/workspace.js';

/** The arithmetic of a set of tiles: products of small integers, float32 or float64. */
export type Precision = 'integer' | 'float32' | 'float64';

/** A source of rows of kernel values. */
export interface RowSource {
  /** Writes the values of `rows[k]` into `out`, a workspace array, from `offsets[k]`. */
  fill(rows: Int32Array, out: Floats, offsets: Int32Array): Steps;
  free(): void;
}

/** Some rows of the data, made ready to serve as columns. Its own `fill` takes rows of the same data. */
export interface Columns extends RowSource {
  /** The room that one row of values needs: the count of columns, padded. */
  readonly stride: number;
  /** Present when row r already lies in this array, from r · stride. */
  readonly stored?: Floats;
  /** Rows from elsewhere against these columns; nothing when this precision cannot hold them. */
  against?(queries: Matrix): Steps<RowSource | undefined>;
}

/** Blocks of a Gram matrix. A value depends on its two rows alone, never on its place in a block. */
export interface Tiles {
  readonly Values: ArrayType<Floats>;
  /** Blocks hold K − offset, which keeps the digits of values close to 1. */
  readonly offset: number;
  /** About how long one value takes on one core, in nanoseconds. */
  readonly cost: number;
  /** What a row takes besides, however few its columns. Default 0. */
  readonly rowCost?: number;
  /** The room that packing takes for each column. */
  readonly columnBytes: number;
  /** The row likely to suffer most from rounding. */
  readonly extreme: number;
  columns(index: Int32Array): Steps<Columns>;
  free(): void;
}

/** Tiles whose rounding has been measured. */
export interface MeasuredTiles extends Tiles {
  readonly precision: Precision;
  /** True for a Gram made with `reuse`, whether or not there was room to store it. */
  readonly reused?: boolean;
  /** The root mean square error of a value, in the worst row sampled. */
  readonly roundoff: number;
  /** True when many values are equal, as between repeated rows. Their errors add up instead of cancelling. */
  readonly repeats?: boolean;
}

/** Rounds a count of columns up to whole SIMD strips. */
export function strideFor(count: number): number {
  return Math.max(32, Math.ceil(count / 32) * 32);
}

/** The offsets of `count` rows that lie one after another. */
export function packedOffsets(count: number, stride: number): Int32Array {
  const offsets = new Int32Array(count);
  for (let row = 0; row < count; row++) offsets[row] = row * stride;
  return offsets;
}

/**
 * A generous estimate of the error in Σ coef · value. Errors mostly cancel like independent ones;
 * the second term allows for repeated rows, whose errors do not.
 */
export function sumError(roundoff: number, coef: ArrayLike<number>): number {
  let squares = 0;
  let total = 0;
  for (let at = 0; at < coef.length; at++) {
    squares += coef[at] * coef[at];
    total += Math.abs(coef[at]);
  }
  return roundoff * (4 * Math.sqrt(squares) + 0.02 * total);
}

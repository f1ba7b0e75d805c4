// Plain loops over index lists: a typed array's `map` is several times slower, on a path run per round.
import { range } from '@svm/kernels';

/** Several zeroed arrays from one allocation. */
export function floatArrays(count: number, length: number): Float64Array[] {
  const all = new Float64Array(count * length);
  const arrays = [];
  for (let k = 0; k < count; k++) arrays.push(all.subarray(k * length, (k + 1) * length));
  return arrays;
}

/** Writes the listed entries of `values` to `out`. */
export function pick(values: Float64Array, index: Int32Array, out: Float64Array): void {
  for (let at = 0; at < index.length; at++) out[at] = values[index[at]];
}

/** The listed entries of `values`. */
export function pickRows(values: Int32Array, index: Int32Array): Int32Array {
  const picked = new Int32Array(index.length);
  for (let at = 0; at < index.length; at++) picked[at] = values[index[at]];
  return picked;
}

/** The distinct members of a list of rows below `limit`, ascending, and each one's position there. */
export function numberRows(
  rows: Int32Array,
  limit: number,
): { distinct: Int32Array; position: Int32Array } {
  let sorted = 1;
  while (sorted < rows.length && rows[sorted - 1] < rows[sorted]) sorted++;
  if (sorted >= rows.length) return { distinct: rows, position: range(rows.length) };
  const place = new Int32Array(limit);
  for (let at = 0; at < rows.length; at++) place[rows[at]] = 1;
  const distinct = new Int32Array(rows.length);
  let count = 0;
  for (let row = 0; row < limit; row++) if (place[row]) distinct[(place[row] = count++)] = row;
  const position = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++) position[at] = place[rows[at]];
  return { distinct: distinct.subarray(0, count), position };
}

/** How many members of an ascending list are below `limit`. */
export function countBelow(list: ArrayLike<number>, limit: number): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (list[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The sum of the absolute values. */
export function sizeOf(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += Math.abs(values[at]);
  return total;
}

/** Puts variables within `reach` of a bound on it, lest rounding make them free and let them set the bias. */
export function snap(
  beta: Float64Array,
  low: Float64Array,
  high: Float64Array,
  reach: number,
): boolean {
  let moved = 0;
  for (let i = 0; i < beta.length; i++) {
    const below = beta[i] - low[i];
    const above = high[i] - beta[i];
    const nearer = Math.min(below, above);
    if (nearer === 0 || nearer > reach) continue;
    beta[i] = below < above ? low[i] : high[i];
    moved++;
  }
  return moved > 0;
}

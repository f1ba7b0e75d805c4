import { clamp } from '@svm/qp';
import type { Dual } from './dual.js';

/**
 * The step in [0, 1] at which the slope, −`decrement` at first, reaches zero. It is piecewise
 * linear, and only the variables that meet or leave a bound on the way can bend it.
 */
// prettier-ignore
export function lineSearch(
  { size, low, high }: Dual, trial: Float64Array, change: Float64Array,
  decrement: number, curvature: number,
): number {
  if (!(decrement > 0)) return 0;
  const bending: number[] = [];
  for (let i = 0; i < size; i++) {
    const from = trial[i], to = from - change[i];
    if ((from <= low[i] && to <= low[i]) || (from >= high[i] && to >= high[i])) continue;
    if (from > low[i] && to > low[i] && from < high[i] && to < high[i]) curvature += change[i] ** 2;
    else bending.push(i);
  }
  let length = 1;
  for (let round = 0, short = 0, long = 1; round < 60; round++) {
    let slope = length * curvature - decrement, rise = curvature;
    for (const i of bending) {
      const to = trial[i] - length * change[i];
      slope += change[i] * (clamp(trial[i], low[i], high[i]) - clamp(to, low[i], high[i]));
      if (to > low[i] && to < high[i]) rise += change[i] ** 2;
    }
    if (Math.abs(slope) <= 1e-3 * decrement || (slope < 0 && length === 1)) break;
    if (slope < 0) short = length;
    else long = length;
    length -= slope / rise;
    if (!(length > short && length < long)) length = (short + long) / 2;
  }
  return length;
}

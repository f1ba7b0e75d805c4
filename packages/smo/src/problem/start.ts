import { sumOf } from '@svm/qp';
import type { SignedForm } from './signed-form.js';

/** Moves β to a feasible point near `start` (default 0). Gives false when there is none. */
export function placeStart(form: SignedForm, start?: ArrayLike<number>): boolean {
  const { beta, origin, scale } = form;
  beta.fill(0);
  for (let at = 0; start && at < start.length; at++)
    beta[at] = start[origin[at]] * scale[origin[at]];
  return makeFeasible(form);
}

/** Moves β to a feasible point nearby. Gives false when there is none. */
export function makeFeasible(form: SignedForm): boolean {
  const { beta, lower, upper, segments, totals } = form;
  return (
    clip(beta, lower, upper) &&
    totals.every((total, group) => balance(form, segments[group], segments[group + 1], total))
  );
}

function clip(beta: Float64Array, lower: Float64Array, upper: Float64Array): boolean {
  let feasible = true;
  for (let at = 0; at < beta.length; at++) {
    beta[at] = Math.min(upper[at], Math.max(lower[at], beta[at]));
    feasible &&= lower[at] <= upper[at] && beta[at] * 0 === 0;
  }
  return feasible;
}

function balance(
  { beta, lower, upper }: SignedForm,
  start: number,
  end: number,
  total: number,
): boolean {
  let missing = total - sumOf(beta.subarray(start, end));
  if (missing === 0) return true;
  let size = Math.abs(total);
  for (let at = start; at < end; at++) size += Math.abs(beta[at]);
  // Variables that are in use go first, so that a warm start gains no needless support vectors.
  for (const usedOnly of [true, false]) {
    for (let at = start; at < end && Math.abs(missing) > 1e-13 * size; at++) {
      const bound = missing > 0 ? upper[at] : lower[at];
      if (usedOnly && beta[at] === 0) continue;
      const room = bound - beta[at];
      const fills = Math.abs(room) <= Math.abs(missing) + 1e-13 * size;
      beta[at] = fills ? bound : beta[at] + missing;
      missing = fills ? missing - room : 0;
    }
  }
  return Math.abs(missing) <= 1e-10 * size;
}

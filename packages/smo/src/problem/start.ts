import { sumOf } from '@svm/qp';
import type { SignedForm } from './signed-form.js';

/** Moves β to a feasible point near `start` (default 0). Gives false when there is none. */
export function placeStart(form: SignedForm, start?: ArrayLike<number>): boolean {
  const { beta, lower, upper, origin, scale, segments, totals } = form;
  let feasible = true;
  for (let at = 0; at < beta.length; at++) {
    const guess = start && origin[at] >= 0 ? start[origin[at]] * scale[origin[at]] : 0;
    beta[at] = Math.min(upper[at], Math.max(lower[at], guess));
    feasible &&= lower[at] <= upper[at] && Number.isFinite(beta[at]);
  }
  return (
    feasible &&
    totals.every((total, group) => balance(form, segments[group], segments[group + 1], total))
  );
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

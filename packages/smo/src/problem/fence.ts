// Past some size of β, rounding swamps the gradient, and a solver wanders to a useless answer. No such
// point could be called optimal, so the variables are kept short of it, as a smaller C would keep them.
import { clamp } from '@svm/qp';
import type { SignedForm } from './signed-form.js';
import { makeFeasible } from './start.js';

/** The float64 rounding of a typical kernel value. It is a median, so that one huge row fences in no others. */
export function grainOf({ gram, dataRows }: SignedForm): number {
  const rows = [0.2, 0.5, 0.8].map((share) => dataRows[Math.floor(share * dataRows.length)] ?? 0);
  return (
    1e-16 * new Float64Array(rows.map((row) => Math.abs(gram?.value(row, row) ?? 0))).sort()[1]
  );
}

/** Draws the finite bounds in to ±`reach`, if that leaves a feasible point. Gives a way to undo it. */
export function fence(form: SignedForm, reach: number): (() => void) | undefined {
  const { beta, lower, upper } = form;
  const isFar = (bound: number): boolean => Math.abs(bound) > reach && Number.isFinite(bound);
  if (!lower.some(isFar) && !upper.some(isFar)) return undefined;
  const [start, ...bounds] = [beta, lower, upper].map((array) => array.slice());
  const undo = (): void => [lower, upper].forEach((array, at) => array.set(bounds[at]));
  for (let at = 0; at < beta.length; at++) {
    if (isFar(upper[at])) upper[at] = clamp(reach, lower[at], upper[at]);
    if (isFar(lower[at])) lower[at] = clamp(-reach, lower[at], upper[at]);
  }
  if (makeFeasible(form)) return undo;
  undo();
  beta.set(start);
  return undefined;
}

// Past some size of β, rounding swamps the gradient, and a solver wanders to a useless answer. No such
// point could be called optimal, so the variables are kept short of it, as a smaller C would keep them.
import { clamp } from '@svm/qp';
import type { SignedForm } from './signed-form.js';
import { makeFeasible } from './start.js';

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

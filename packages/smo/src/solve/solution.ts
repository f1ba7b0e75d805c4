// From the solver's signed variables back to what the caller posed.
import { dot, sumOf } from '@svm/qp';
import type { CheckedProblem, Solution, Status } from '@svm/qp';
import { toOriginal } from '../problem/signed-form.js';
import type { SignedForm } from '../problem/signed-form.js';
import type { ActiveSet } from './active-set.js';
import type { Ending } from './confirm.js';
import type { Run } from './descent.js';

export function objectiveOf(form: SignedForm, { product }: ActiveSet, offset: number): number {
  const { beta, linear, row } = form;
  let objective = offset && (offset * sumOf(form.beta) ** 2) / 2;
  for (let at = 0; at < beta.length; at++)
    objective += beta[at] * (product[row[at]] / 2 + linear[at]);
  return objective;
}

/** The largest violation in a group, in the caller's variables. */
function scaledViolation(
  { origin, scale }: SignedForm,
  { pull, ceiling, floor }: ActiveSet,
  start: number,
  end: number,
  level: number,
): number {
  let violation = 0;
  for (let at = start; at < end && origin[at] >= 0; at++) {
    const excess = (pull[at] - level) * Math.abs(scale[origin[at]]);
    violation = Math.max(violation, excess - ceiling[at], -excess - floor[at]);
  }
  return violation;
}

/** Qx, in the caller's variables. */
function productOf(
  { origin, scale, row }: SignedForm,
  byRow: Float64Array,
  shift: number,
  size: number,
): Float64Array {
  const product = new Float64Array(size);
  for (let at = 0; at < size; at++)
    product[origin[at]] = (byRow[row[at]] + shift) * scale[origin[at]];
  return product;
}

export function describe(
  problem: CheckedProblem,
  form: SignedForm,
  active: ActiveSet,
  { tiles, iterations, negativeCurvature }: Run,
  { outcome, error }: Ending,
): Solution {
  const { segments, ratios } = form;
  const shift = tiles.offset && tiles.offset * sumOf(form.beta);
  const multipliers = new Float64Array(ratios.length);
  let violation = 0;
  active.top.forEach((top, group) => {
    const bottom = active.bottom[group];
    // The middle of the interval leaves the smallest violation; an open interval has one end.
    const ends = [top, bottom].filter(Number.isFinite);
    const level = group < ratios.length ? (ends[0] + ends.at(-1)!) / 2 || 0 : 0;
    if (group < ratios.length) multipliers[group] = (level - shift) / ratios[group];
    violation = Math.max(
      violation,
      form.gram
        ? (top - bottom) / 2
        : scaledViolation(form, active, segments[group], segments[group + 1], level),
    );
  });
  const x = toOriginal(form, problem);
  const product = productOf(form, active.product, shift, problem.size);
  const status = (outcome === 'reached' ? 'optimal' : outcome) as Status;
  const objective = dot(x, product) / 2 + dot(x, problem.p);
  const known = { x: x.slice(), product, error };
  return {
    x,
    status,
    objective,
    kktGap: 2 * violation,
    iterations,
    multipliers,
    known,
    negativeCurvature,
  };
}

export function infeasible(form: SignedForm, problem: CheckedProblem): Solution {
  const multipliers = new Float64Array(problem.equalities.length);
  const x = toOriginal(form, problem);
  return {
    x,
    status: 'infeasible',
    objective: Infinity,
    kktGap: Infinity,
    iterations: 0,
    multipliers,
  };
}

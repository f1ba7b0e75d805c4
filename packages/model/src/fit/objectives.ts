import { addScaled, dot } from '@svm/qp';
import type { Solved } from './solve-task.js';

/** ‖w‖² and both objectives of one machine. */
export interface Objectives {
  readonly normSquared: number;
  readonly primal: number;
  readonly dual: number;
}

/**
 * With g = Qx + p + Σ λₖ aₖ, a row's slack is max(0, −gᵢ) in every formulation, and the primal
 * objective exceeds the dual by Σ (xᵢ gᵢ + upperᵢ · slackᵢ).
 */
export function objectivesOf({ posed, x, product, multipliers, divisor }: Solved): Objectives {
  const { p, upper, equalities } = posed;
  const gradient = product.slice();
  addScaled(gradient, 1, p);
  equalities.forEach(({ a }, k) => addScaled(gradient, multipliers[k], a as Float64Array));
  const normSquared = dot(x, product);
  const linear = dot(x, p);
  const hard = upper.includes(Infinity);
  const dual = -normSquared / 2 - linear;
  // A hard margin has no slack: the feasible point is w over its smallest functional margin.
  const primal = hard
    ? normSquared / 2 / Math.max(0, 1 - shortfall(gradient, upper)) ** 2
    : dual + dot(x, gradient) + slackCost(gradient, upper);
  const factor = 1 / divisor ** 2;
  return {
    normSquared: normSquared * factor,
    primal: primal * factor + 0,
    dual: dual * factor + 0,
  };
}

function shortfall(gradient: Float64Array, upper: Float64Array): number {
  return gradient.reduce((most, value, at) => (upper[at] > 0 ? Math.max(most, -value) : most), 0);
}

function slackCost(gradient: Float64Array, upper: Float64Array): number {
  let cost = 0;
  for (let at = 0; at < upper.length; at++) if (gradient[at] < 0) cost -= upper[at] * gradient[at];
  return cost;
}

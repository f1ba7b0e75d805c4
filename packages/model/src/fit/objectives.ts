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
  let [normSquared, linear, gap, shortfall, hard] = [0, 0, 0, 0, false];
  for (let at = 0; at < x.length; at++) {
    let gradient = product[at] + p[at];
    for (let k = 0; k < equalities.length; k++) gradient += multipliers[k] * equalities[k].a[at];
    normSquared += x[at] * product[at];
    linear += x[at] * p[at];
    gap += x[at] * gradient;
    if (upper[at] === Infinity) {
      hard = true;
      shortfall = Math.max(shortfall, -gradient);
    } else if (gradient < 0) gap -= upper[at] * gradient;
  }
  const dual = -normSquared / 2 - linear;
  // A hard margin has no slack: the feasible point is w over its smallest functional margin.
  const primal = hard ? normSquared / 2 / Math.max(0, 1 - shortfall) ** 2 : dual + gap;
  const factor = 1 / divisor ** 2;
  return {
    normSquared: normSquared * factor,
    primal: primal * factor + 0,
    dual: dual * factor + 0,
  };
}

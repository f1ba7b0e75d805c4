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
  // Every formulation has one equality or two.
  const { a } = equalities[0];
  const b = equalities.at(-1)!.a;
  const first = multipliers[0];
  const second = equalities.length > 1 ? multipliers[1] : 0;
  let normSquared = 0;
  let linear = 0;
  let gap = 0;
  let shortfall = 0;
  let hard = false;
  for (let at = 0; at < x.length; at++) {
    let gradient = product[at] + p[at];
    gradient += first * a[at] + second * b[at];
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

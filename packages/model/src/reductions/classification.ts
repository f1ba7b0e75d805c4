import type { Task } from '../problem/tasks.js';
import { bounds, sumForEachSign, type Reduction } from './reduction.js';

/**
 * minimise ½ ΣΣ αᵢ αⱼ yᵢ yⱼ K(xᵢ, xⱼ) − Σ αᵢ   subject to   Σ yᵢ αᵢ = 0,  0 ≤ αᵢ ≤ C wᵢ.
 * The bias is the equality's multiplier.
 */
export const svcReduction: Reduction = {
  type: 'svc',
  defaults: () => ({ C: 1 }),
  pose: ({ rows, target }, weights, { C }) => ({
    index: rows,
    sign: target,
    p: new Float64Array(rows.length).fill(-1),
    upper: bounds(weights, C!),
    equalities: [{ a: target, b: 0 }],
    read: ({ multipliers }) => ({ bias: multipliers[0] }),
  }),
};

/**
 * minimise ½ ΣΣ αᵢ αⱼ yᵢ yⱼ K(xᵢ, xⱼ)   subject to   Σ αᵢ = ν Σ wᵢ / 2 in each class,  0 ≤ αᵢ ≤ wᵢ.
 * The multipliers are b − ρ and −b − ρ, where the margins lie at f = ±ρ. Dividing by ρ puts them at ±1.
 */
export const nuSvcReduction: Reduction = {
  type: 'nu-svc',
  defaults: () => ({ nu: 0.5 }),
  pose(task, weights, { nu }) {
    const [negative, positive] = sideTotals(task, weights);
    // A fold may hold a little less of a class than nu asks for.
    const total = Math.min((nu! * (negative + positive)) / 2, negative, positive);
    return {
      index: task.rows,
      sign: task.target,
      p: new Float64Array(weights.length),
      upper: weights,
      equalities: sumForEachSign(task.target, total),
      // ρ grows with the total. A rough solve finds it, and the next one is held to it.
      unit: total / 10,
      read({ multipliers }) {
        const rho = -(multipliers[0] + multipliers[1]) / 2;
        return { bias: (multipliers[0] - multipliers[1]) / 2, divisor: rho, unit: rho };
      },
    };
  },
  largestNu(task, weights) {
    const [negative, positive] = sideTotals(task, weights);
    return (2 * Math.min(negative, positive)) / (negative + positive);
  },
};

/** The weight of each side of a binary task. */
function sideTotals({ target }: Task, weights: Float64Array): [number, number] {
  let [negative, positive] = [0, 0];
  for (let at = 0; at < target.length; at++) {
    if (target[at] > 0) positive += weights[at];
    else negative += weights[at];
  }
  return [negative, positive];
}

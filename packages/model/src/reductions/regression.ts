import { sumOf } from '@svm/qp';
import { moments } from '../problem/targets.js';
import type { Task } from '../problem/tasks.js';
import { sumForEachSign, type Posed, type Reduction } from './reduction.js';

/**
 * With βᵢ = αᵢ − αᵢ*:
 * minimise ½ ΣΣ βᵢ βⱼ K(xᵢ, xⱼ) − Σ yᵢ βᵢ + ε Σ (αᵢ + αᵢ*)   subject to   Σ βᵢ = 0,  0 ≤ αᵢ, αᵢ* ≤ C wᵢ.
 */
export const svrReduction: Reduction = {
  type: 'svr',
  defaults: (spread) => ({ C: spread, epsilon: spread / 10 }),
  pose(task, weights, { C, epsilon }) {
    const { mean, ...variables } = doubled(task, weights, C!, epsilon!);
    return {
      ...variables,
      equalities: [{ a: variables.sign, b: 0 }],
      read: ({ multipliers }) => ({ bias: mean + multipliers[0], epsilon }),
    };
  },
};

/**
 * minimise ½ ΣΣ βᵢ βⱼ K(xᵢ, xⱼ) − Σ yᵢ βᵢ   subject to   Σ αᵢ = Σ αᵢ* = C ν Σ wᵢ / 2,  0 ≤ αᵢ, αᵢ* ≤ C wᵢ.
 * The multipliers are ε + b and ε − b.
 */
export const nuSvrReduction: Reduction = {
  type: 'nu-svr',
  defaults: (spread) => ({ C: spread, nu: 0.5 }),
  pose(task, weights, { C, nu }) {
    const { mean, ...variables } = doubled(task, weights, C!, 0);
    return {
      ...variables,
      equalities: sumForEachSign(variables.sign, (C! * nu! * sumOf(weights)) / 2),
      read: ({ multipliers }) => ({
        bias: mean + (multipliers[0] - multipliers[1]) / 2,
        epsilon: Math.max(0, (multipliers[0] + multipliers[1]) / 2),
      }),
    };
  },
};

/** Every α, then every α*. As Σ β = 0, taking the mean from y only moves the bias, and saves digits. */
function doubled(
  { rows, target }: Task,
  weights: Float64Array,
  C: number,
  epsilon: number,
): Pick<Posed, 'index' | 'sign' | 'p' | 'upper'> & { mean: number } {
  const n = rows.length;
  const { mean } = moments(target, weights);
  const index = new Int32Array(2 * n);
  const sign = new Float64Array(2 * n).fill(1, 0, n).fill(-1, n);
  const p = new Float64Array(2 * n);
  const upper = new Float64Array(2 * n);
  for (let at = 0; at < n; at++) {
    index[at] = index[n + at] = rows[at];
    upper[at] = upper[n + at] = C * weights[at];
    p[at] = epsilon - (target[at] - mean);
    p[n + at] = epsilon + (target[at] - mean);
  }
  return { index, sign, p, upper, mean };
}

import { sumOf } from '@svm/qp';
import type { Reduction } from './reduction.js';

/**
 * minimise ½ ΣΣ αᵢ αⱼ K(xᵢ, xⱼ)   subject to   Σ αᵢ = ν Σ wᵢ,  0 ≤ αᵢ ≤ wᵢ.
 * The multiplier is −ρ, and f(x) = Σ αᵢ K(xᵢ, x) − ρ.
 */
export const oneClassReduction: Reduction = {
  type: 'one-class',
  defaults: () => ({ nu: 0.1 }),
  pose({ rows }, weights, { nu }) {
    const ones = new Float64Array(rows.length).fill(1);
    const total = nu! * sumOf(weights);
    const firstUnit = Math.min(1, total);
    return {
      index: rows,
      sign: ones,
      p: new Float64Array(rows.length),
      upper: weights,
      equalities: [{ a: ones, b: total }],
      unit: firstUnit,
      read({ x, product, error, multipliers, tolerance, kernelSize }) {
        // Decision values shrink with nu and with the kernel, and the tolerance must follow.
        const least = (firstUnit * Math.min(1, kernelSize)) / 1000;
        const unit = Math.min(firstUnit, Math.max(Math.abs(multipliers[0]), least));
        // Only a row at its bound may be an outlier, so the boundary goes just outside all the
        // others, with room for the rounding of training and of prediction.
        let bias = multipliers[0];
        for (let at = 0; at < x.length; at++) {
          if (x[at] < weights[at]) bias = Math.max(bias, -product[at]);
        }
        const accuracy = (tolerance * unit) / 4;
        const rounding = Math.min(error, 2 * accuracy) + 1e-13 * Math.abs(bias);
        return { bias: bias + accuracy + rounding, unit, accuracy };
      },
    };
  },
};

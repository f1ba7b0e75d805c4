/** P(positive) = 1 / (1 + exp(−(slope · f + intercept))). */
export interface Calibration {
  readonly slope: number;
  readonly intercept: number;
}

/** 1 / (1 + exp(−z)). */
export function logistic(z: number): number {
  return 1 / (1 + Math.exp(-z));
}

/**
 * Joins pairwise probabilities into one for each class, by the second method of Wu, Lin and Weng
 * (2004): minimise Σ (rⱼᵢ pᵢ − rᵢⱼ pⱼ)² subject to Σ p = 1, where `pairwise[i · k + j]` is rᵢⱼ, the
 * probability of i against j. The sweeps go in `order` and stop by LIBSVM's rule, so that an
 * imported model gives its source's numbers.
 */
export function couple(pairwise: Float64Array, order: readonly number[], p: Float64Array): void {
  const k = order.length;
  const Q = new Float64Array(k * k);
  for (let i = 0; i < k; i++) {
    for (let j = 0; j < k; j++) {
      if (i === j) continue;
      Q[i * k + i] += pairwise[j * k + i] ** 2;
      Q[i * k + j] = -pairwise[j * k + i] * pairwise[i * k + j];
    }
  }
  const times = (i: number): number => {
    let sum = 0;
    for (let j = 0; j < k; j++) sum += Q[i * k + j] * p[j];
    return sum;
  };
  const Qp = new Float64Array(k);
  p.fill(1 / k);
  for (let sweep = 0; sweep < Math.max(100, k); sweep++) {
    let value = 0;
    for (let i = 0; i < k; i++) value += p[i] * (Qp[i] = times(i));
    if (Qp.every((entry) => Math.abs(entry - value) < 0.005 / k)) return;
    // Each step sets one p so that (Qp)ᵢ = pᵀQp; dividing by their sum waits for the sweep's end.
    let total = 1;
    for (const i of order) {
      const entry = times(i);
      const step = (value / total - entry) / Q[i * k + i];
      p[i] += step;
      value += step * (2 * entry + step * Q[i * k + i]);
      total += step;
    }
    for (let i = 0; i < k; i++) p[i] /= total;
  }
}

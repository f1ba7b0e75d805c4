import { checkProblem } from '../check-problem.js';
import { checkFinite } from '../check-vector.js';
import type { Problem } from '../problem.js';
import { bestMultipliers, type Move } from './best-multipliers.js';

/** The share of an equality's terms, |b| + Σ |aᵢ xᵢ|, by which rounding may miss it. */
const ROUNDING = 1e-9;

/** What float64 arithmetic says of a point. It is optimal when feasible with a `kktGap` of 0. */
export interface Certificate {
  /** Every bound holds exactly, and every equality to 1e-9 · (1 + |b| + Σ |aᵢ xᵢ|). */
  readonly feasible: boolean;
  /** The largest violation of a bound or an equality. */
  readonly infeasibility: number;
  readonly objective: number;
  /** Twice the largest entry of Qx + p + Σ λₖ aₖ that points to a feasible descent. */
  readonly kktGap: number;
  /** The λ at which `kktGap` was measured. */
  readonly multipliers: Float64Array;
}

/**
 * Checks a point from scratch, sharing no arithmetic with any solver. Without `multipliers`, it
 * finds those that give the smallest KKT gap.
 */
export function certify(
  problem: Problem,
  x: ArrayLike<number>,
  multipliers?: ArrayLike<number>,
): Certificate {
  const { size, Q, p, lower, upper, equalities } = checkProblem(problem);
  const point = checkFinite('x', x, size);
  if (multipliers && multipliers.length !== equalities.length) {
    throw new RangeError(
      `multipliers has ${multipliers.length} entries, but there are ${equalities.length} equalities.`,
    );
  }

  const product = new Float64Array(size);
  Q.multiply(point, product);
  let objective = 0;
  let infeasibility = 0;
  const moves: Move[] = [];
  for (let i = 0; i < size; i++) {
    objective += point[i] * (product[i] / 2 + p[i]);
    infeasibility = Math.max(infeasibility, lower[i] - point[i], point[i] - upper[i]);
    const gradient = product[i] + p[i];
    if (point[i] > lower[i]) moves.push({ variable: i, sign: 1, gain: gradient });
    if (point[i] < upper[i]) moves.push({ variable: i, sign: -1, gain: -gradient });
  }

  let feasible = infeasibility === 0;
  for (const { a, b } of equalities) {
    let sum = 0;
    let magnitude = 1 + Math.abs(b);
    for (let i = 0; i < size; i++) {
      sum += a[i] * point[i];
      magnitude += Math.abs(a[i] * point[i]);
    }
    infeasibility = Math.max(infeasibility, Math.abs(sum - b));
    feasible &&= Math.abs(sum - b) <= ROUNDING * magnitude;
  }

  const rows = equalities.map(({ a }) => a);
  const lambda = multipliers
    ? checkFinite('multipliers', multipliers, rows.length).slice()
    : bestMultipliers(moves, rows);
  let worst = 0;
  for (const { variable, sign, gain } of moves) {
    let total = gain;
    for (let k = 0; k < rows.length; k++) total += sign * lambda[k] * rows[k][variable];
    worst = Math.max(worst, total);
  }
  return { feasible, infeasibility, objective, kktGap: 2 * worst, multipliers: lambda };
}

import { dot, plus } from '../algebra/vector.js';
import type { Reduced } from './reduce.js';

/** The state of one solve, shared by its phases. */
export interface Search {
  readonly problem: Reduced;
  /** The KKT gap that counts as optimal. */
  readonly tolerance: number;
  /** The point to return if the solve ends now. It is within the bounds. */
  x: Float64Array;
  iterations: number;
  /** The latest objective and gap, for progress reports. */
  objective: number;
  gap: number;
  negativeCurvature: boolean;
}

export function gradientAt(problem: Reduced, x: Float64Array): Float64Array {
  return plus(problem.multiply(x), 1, problem.p);
}

/** The objective, without its constant, at a point whose gradient is known. */
export function objectiveAt({ p }: Reduced, x: Float64Array, gradient: Float64Array): number {
  return (dot(x, gradient) + dot(x, p)) / 2;
}

/** The KKT gap, in the caller's units, that a feasible descent direction amounts to. */
export function gapOf({ scales }: Reduced, descent: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < scales.length; i++) {
    largest = Math.max(largest, Math.abs(descent[i]) / scales[i]);
  }
  return 2 * largest;
}

import { clamp } from '../algebra/vector.js';

/** The points with lower ≤ x ≤ upper and rowsₖᵀx = targetsₖ. */
export interface Polytope {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly rows: readonly Float64Array[];
  readonly targets: Float64Array;
}

export function clampToBox({ lower, upper }: Polytope, point: Float64Array): Float64Array {
  const result = new Float64Array(point.length);
  for (let i = 0; i < point.length; i++) result[i] = clamp(point[i], lower[i], upper[i]);
  return result;
}

/** Marks the variables that are strictly between their bounds. */
export function freeVariables({ lower, upper }: Polytope, x: Float64Array): Uint8Array {
  const free = new Uint8Array(x.length);
  for (let i = 0; i < x.length; i++) if (x[i] > lower[i] && x[i] < upper[i]) free[i] = 1;
  return free;
}

/** The directions in which one can leave x. */
export function tangentCone({ lower, upper, rows }: Polytope, x: Float64Array): Polytope {
  return {
    lower: lower.map((bound, i) => (x[i] > bound ? -Infinity : 0)),
    upper: upper.map((bound, i) => (x[i] < bound ? Infinity : 0)),
    rows,
    targets: new Float64Array(rows.length),
  };
}

/** The directions that never meet a bound. */
export function recessionCone({ lower, upper, rows }: Polytope): Polytope {
  const open = (bound: number): number => (Number.isFinite(bound) ? 0 : bound);
  return {
    lower: lower.map(open),
    upper: upper.map(open),
    rows,
    targets: new Float64Array(rows.length),
  };
}

/** The points that keep every bound that x is on. */
export function faceOf({ lower, upper, rows, targets }: Polytope, x: Float64Array): Polytope {
  return {
    lower: lower.map((bound, i) => (x[i] === upper[i] ? x[i] : bound)),
    upper: upper.map((bound, i) => (x[i] === lower[i] ? x[i] : bound)),
    rows,
    targets,
  };
}

import { dot, maxAbs, scaled } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import type { Reduced } from '../frame/reduce.js';
import type { Search } from '../frame/search.js';
import { clampToBox, recessionCone } from '../polytope/polytope.js';
import { project } from '../polytope/project.js';

/** Shares of Σ dᵢ² Qᵢᵢ: curvature within the first is rounding, and below the second is real. */
const FLAT = 2e-14;
const CONCAVE = -1e-6;

/** Classifies dᵀQd, and records a downward curve in the search. */
export function shapeAlong(
  search: Search,
  direction: Float64Array,
  curvature: number,
): 'convex' | 'flat' | 'concave' {
  const { diagonal } = search.problem;
  let reference = 0;
  for (let i = 0; i < diagonal.length; i++) reference += diagonal[i] * direction[i] ** 2;
  if (curvature > FLAT * reference) return 'convex';
  if (curvature >= CONCAVE * reference) return 'flat';
  search.negativeCurvature = true;
  return 'concave';
}

/** Whether the objective falls without end along the unblocked direction nearest to `guess`. */
export function* isEndlessDescent(search: Search, guess: Float64Array): Work<boolean> {
  const { problem } = search;
  const cone = recessionCone(problem);
  const unit = scaled(1 / (maxAbs(guess) || 1), guess);
  if (maxAbs(clampToBox(cone, unit)) < 1e-3) return false;
  const nearest = (yield* project(cone, unit)).x;
  if (maxAbs(nearest) < 1e-3) return false;
  const { outcome, x: ray } = yield* project(cone, nearest);
  if (outcome !== 'found') return false;
  const curvature = dot(ray, problem.multiply(ray));
  if (shapeAlong(search, ray, curvature) === 'concave') return true;
  // Any minimum along so flat a ray lies where the gradient is lost in rounding.
  return curvature <= FLAT * weightOf(problem, ray) ** 2 && slopesDown(problem, ray);
}

/** Σ |xⱼ| √Qⱼⱼ. For a convex Q, the terms of (Qx)ᵢ add up to at most √Qᵢᵢ times this. */
export function weightOf({ diagonal }: Reduced, x: Float64Array): number {
  return x.reduce((sum, value, i) => sum + Math.abs(value) * Math.sqrt(diagonal[i]), 0);
}

/** A ray is flat to the square of its error, so its slope must stand well above that error. */
function slopesDown({ p, diagonal }: Reduced, ray: Float64Array): boolean {
  const length = maxAbs(ray);
  let doubt = 0;
  for (let i = 0; i < p.length; i++) {
    if (ray[i] !== 0) doubt += Math.abs(p[i]) * length * (diagonal[i] > 0 ? 1e-6 : 1e-10);
  }
  return dot(p, ray) < -doubt;
}

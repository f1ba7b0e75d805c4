import { dot, dropRounding, maxAbs, scaled } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import type { Reduced } from '../frame/reduce.js';
import { gradientAt, type Search } from '../frame/search.js';
import { clampToBox, recessionCone } from '../polytope/polytope.js';
import { project } from '../polytope/project.js';
import { removeRowSpace, rowBasis } from '../polytope/row-basis.js';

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

/** Whether the objective falls without end from x, along the ray nearest to `guess`. */
export function* isEndlessDescent(
  search: Search,
  guess: Float64Array,
  x: Float64Array,
): Work<boolean> {
  const { problem } = search;
  const cone = recessionCone(problem);
  const unit = scaled(1 / (maxAbs(guess) || 1), guess);
  if (maxAbs(clampToBox(cone, unit)) < 1e-3) return false;
  const { outcome, x: ray } = yield* project(cone, unit);
  if (outcome !== 'found' || maxAbs(ray) < 1e-3) return false;
  dropRounding(ray, 1e-12);
  const curvature = dot(ray, problem.multiply(ray));
  if (shapeAlong(search, ray, curvature) === 'concave') return true;
  // Any minimum along so flat a ray lies where the gradient is lost in rounding.
  if (curvature > FLAT * weightOf(problem, ray) ** 2) return false;
  const origin = new Float64Array(problem.size);
  return (yield* slopesDown(problem, ray, origin)) || (yield* slopesDown(problem, ray, x));
}

/** Σ |xⱼ| √Qⱼⱼ. For a convex Q, the terms of (Qx)ᵢ add up to at most √Qᵢᵢ times this. */
export function weightOf({ diagonal }: Reduced, x: Float64Array): number {
  return x.reduce((sum, value, i) => sum + Math.abs(value) * Math.sqrt(diagonal[i]), 0);
}

/**
 * Whether a flat ray slopes down at x. An exact one has the same slope everywhere. But a ray is flat
 * to the square of its error, so its slope must stand above what that error adds at x.
 */
function* slopesDown(problem: Reduced, ray: Float64Array, x: Float64Array): Work<boolean> {
  const { p, diagonal, rows } = problem;
  const moving = Uint8Array.from(ray, (value) => Number(value !== 0));
  const gradient = gradientAt(problem, x).map((value, i) => value * moving[i]);
  const terms = dot(p.map(Math.abs), ray.map(Math.abs)) + maxAbs(gradient) * maxAbs(ray);
  let doubt = 1e-10 * terms + FLAT * weightOf(problem, x) * weightOf(problem, ray);
  removeRowSpace(yield* rowBasis(rows, moving), gradient);
  const error = 1e-6 * maxAbs(ray);
  for (let i = 0; i < p.length; i++) if (diagonal[i] > 0) doubt += error * Math.abs(gradient[i]);
  return dot(gradient, ray) < -doubt;
}

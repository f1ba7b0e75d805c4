import { maxAbs, scaled } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { gapOf, gradientAt, type Search } from '../frame/search.js';
import { faceOf, tangentCone } from '../polytope/polytope.js';
import { project } from '../polytope/project.js';

/** Distances that may be rounding, as shares of the scale of x, boldest first. */
const NEAR = [1e-10, 1e-14];

/**
 * Where a bound is active with a zero multiplier, a variable ends within rounding of it and would
 * pass for a support vector. Puts such variables on their bounds if the point stays optimal.
 */
export function* snapToBounds(search: Search): Work<void> {
  const { problem, x } = search;
  const { lower, upper } = problem;
  const scale = Math.max(maxAbs(x), maxAbs(problem.p));
  for (const share of NEAR) {
    const snapped = x.map((value, i) => {
      const bound = value - lower[i] < upper[i] - value ? lower[i] : upper[i];
      return Math.abs(value - bound) <= share * Math.min(scale, upper[i] - lower[i])
        ? bound
        : value;
    });
    if (snapped.every((value, i) => value === x[i])) return;
    const { outcome, x: point } = yield* project(faceOf(problem, snapped), snapped);
    if (outcome !== 'found') continue;
    const descent = scaled(-1, gradientAt(problem, point));
    const steepest = yield* project(tangentCone(problem, point), descent);
    if (gapOf(problem, steepest.x) > search.tolerance / 2) continue;
    search.x = point;
    return;
  }
}

import { maxAbs, plus } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { isEndlessDescent } from '../descent/curvature.js';
import { gradientAt, objectiveAt, type Search } from '../frame/search.js';
import { clampToBox } from '../polytope/polytope.js';
import { restore } from '../polytope/project.js';
import { CentralPath } from './central-path.js';
import type { NewtonSystem } from './newton-system.js';

const MAX_ITERATIONS = 120;

/**
 * Follows the central path, and leaves in the search a feasible point that lies exactly on the
 * bounds which the path was closing in on.
 */
export function* followPath(search: Search, system: NewtonSystem): Work<'ended' | 'unbounded'> {
  const { problem } = search;
  const valueAt = (x: Float64Array): number => objectiveAt(problem, x, gradientAt(problem, x));
  const startValue = valueAt(search.x);
  const width = maxAbs(problem.upper.map((bound, i) => bound - problem.lower[i]));
  const unit = Math.max(maxAbs(problem.p), maxAbs(search.x)) || 1;
  const start = search.x;
  const force = maxAbs(problem.p) || maxAbs(gradientAt(problem, start));
  // Far along a ray of optima, rounding would swamp the answer. Plain descent does not drift so.
  const isBetter = (x: Float64Array, value: number): boolean => {
    const excess = Math.max(0, maxAbs(x) - 1e4 * unit);
    return value < startValue - 1e-5 * force * excess && excess < 1e16 * unit;
  };
  let depth = 100 * unit;
  let path = new CentralPath(search, system, depth);

  for (let iteration = 0; iteration < MAX_ITERATIONS && !path.converged; iteration++) {
    const before = path.x.slice();
    const length = yield* path.advance();
    if (length === 0) break;
    for (const guess of [plus(path.x, -1, before), path.x]) {
      if (yield* isEndlessDescent(search, guess, path.x)) return 'unbounded';
    }
    if (path.feasible && isBetter(path.x, search.objective)) search.x = clampToBox(problem, path.x);
    // The method moves inwards quickly and outwards slowly, so it starts again from further out.
    // Starting mid-box every time would cost precision where a bound is huge but idle.
    const reach = maxAbs(path.x);
    const gain = startValue - path.lagrangian;
    const pulledOut = reach > 4 * depth && gain > 1e-2 * maxAbs(problem.p) * reach;
    if (pulledOut && length < 0.5 && depth < Math.min(width / 2, 1e12 * unit)) {
      depth = Math.min(1e3 * reach, 1e12 * unit);
      path = new CentralPath(search, system, depth);
    }
    yield;
  }

  const end = yield* restore(problem, path.snap());
  if (end.outcome === 'found') search.x = isBetter(end.x, valueAt(end.x)) ? end.x : start;
  return 'ended';
}

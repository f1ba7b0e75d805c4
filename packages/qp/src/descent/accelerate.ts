import { addScaled, combine, dot, plus } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { gapOf, gradientAt, objectiveAt, type Search } from '../frame/search.js';
import { project } from '../polytope/project.js';
import { shapeAlong } from './curvature.js';

/** The phase ends after a window of steps that changes fewer than half as many bounds. */
const WINDOW = 20;
const MAX_WINDOWS = 200;

/**
 * Nesterov's accelerated projected gradient, restarted whenever the objective rises. One step can
 * move many variables on or off their bounds, and the phase lasts for as long as they do.
 */
export function* accelerate(search: Search): Work<void> {
  const { problem } = search;
  let gradient = gradientAt(problem, search.x);
  search.objective = objectiveAt(problem, search.x, gradient);
  let ahead = { x: search.x, gradient };
  // Aᵀλ so far. Adding it changes no projection, but starts each one near its answer.
  const pull = new Float64Array(problem.size);
  let streak = 0;
  let lipschitz = 1;
  for (let window = 0; window < MAX_WINDOWS; window++) {
    const before = search.x;
    for (let count = 0; count < WINDOW; count++) {
      const trial = plus(ahead.x, -1 / lipschitz, plus(ahead.gradient, 1, pull));
      const { outcome, x, multipliers } = yield* project(problem, trial);
      addScaled(pull, lipschitz, combine(problem.rows, multipliers, problem.size));
      const step = plus(x, -1, ahead.x);
      search.gap = lipschitz * gapOf(problem, step);
      if (outcome !== 'found' || search.gap <= search.tolerance) return;
      search.iterations++;
      const product = problem.multiply(step);
      yield;

      const curvature = dot(step, product);
      // Only the active-set method can tell where a downward curve ends.
      if (shapeAlong(search, step, curvature) === 'concave') return;
      const needed = curvature / dot(step, step);
      if (needed > lipschitz) {
        lipschitz = Math.max(2 * lipschitz, needed);
        continue;
      }
      lipschitz *= 0.95;
      const next = plus(ahead.gradient, 1, product);
      const objective = objectiveAt(problem, x, next);
      if (objective >= search.objective) {
        if (streak === 0) return;
        streak = 0;
        ahead = { x: search.x, gradient };
        continue;
      }
      const momentum = streak / (++streak + 2);
      ahead = {
        x: plus(x, momentum, plus(x, -1, search.x)),
        gradient: plus(next, momentum, plus(next, -1, gradient)),
      };
      gradient = next;
      search.x = x;
      search.objective = objective;
    }
    if (boundChanges(search, before) < WINDOW / 2) return;
  }
}

function boundChanges({ problem, x }: Search, before: Float64Array): number {
  const side = (value: number, i: number): number =>
    Number(value === problem.upper[i]) - Number(value === problem.lower[i]);
  return x.reduce((count, value, i) => count + Number(side(value, i) !== side(before[i], i)), 0);
}

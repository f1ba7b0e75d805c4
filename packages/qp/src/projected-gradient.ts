import type { Work } from './algebra/work.js';
import { checkProblem } from './check-problem.js';
import { defineSolver } from './define-solver.js';
import { accelerate } from './descent/accelerate.js';
import { activeSet } from './descent/active-set.js';
import { run } from './frame/run.js';
import type { Search } from './frame/search.js';
import type { Solver, Status } from './solver.js';

/** The conjugate directions and their products take at most 32 MB, or ten of each. */
const STORED_VALUES = 2 ** 21;

/**
 * A matrix-free solver, which calls only `Q.multiply` and `Q.diagonal`. Accelerated projected
 * gradient steps find most of the active bounds, and conjugate gradients on the free variables
 * finish. The default tolerance is 1e-6, or 1e-13 of the largest |pᵢ| if that is more.
 */
export function projectedGradient(): Required<Solver> {
  return defineSolver('projected-gradient', (problem, options = {}) =>
    run({ defaultTolerance: 1e-6, improve }, checkProblem(problem), options),
  );
}

function* improve(search: Search): Work<Status> {
  const { size } = search.problem;
  yield* accelerate(search);
  return yield* activeSet(search, {
    target: search.tolerance / 1000,
    capacity: Math.max(10, Math.floor(STORED_VALUES / size)),
    maxSteps: 10_000 + 200 * size,
  });
}

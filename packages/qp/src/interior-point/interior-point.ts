import { dot, maxAbs } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { checkProblem } from '../check-problem.js';
import { defineSolver } from '../define-solver.js';
import { accelerate } from '../descent/accelerate.js';
import { activeSet } from '../descent/active-set.js';
import { movableVariables, type Reduced } from '../frame/reduce.js';
import { run } from '../frame/run.js';
import type { Search } from '../frame/search.js';
import { rowBasis } from '../polytope/row-basis.js';
import type { Solver, Status } from '../solver.js';
import { followPath } from './follow-path.js';
import { NewtonSystem } from './newton-system.js';

/** At this size Q and its factor take 300 MB, and a solve takes minutes. */
const MAX_VARIABLES = 5000;

/**
 * A dense primal-dual interior-point solver, for up to 5,000 variables that can move. It ends with
 * an active-set method, so it finds the bounds of the optimum even under a loose tolerance. The
 * default tolerance is 1e-8, or 1e-13 of the largest |pᵢ| if that is more.
 */
export function interiorPoint(): Required<Solver> {
  return defineSolver('interior-point', (problem, options = {}) => {
    const checked = checkProblem(problem);
    const count = movableVariables(checked).length;
    if (count > MAX_VARIABLES) {
      throw new RangeError(
        `interiorPoint() holds a dense matrix, so it takes at most ${MAX_VARIABLES} variables, ` +
          `but this problem has ${count}. Use projectedGradient(), or smo() for an SVM.`,
      );
    }
    const warm = options.start !== undefined;
    const method = { defaultTolerance: 1e-8, improve: (search: Search) => improve(search, warm) };
    return run(method, checked, options);
  });
}

function* improve(outer: Search, warm: boolean): Work<Status> {
  const { size, rows, p, scales } = outer.problem;
  const matrix: Float64Array[] = [];
  for (let i = 0; i < size; i++) {
    matrix.push(outer.problem.row(i));
    yield;
  }
  const search = Object.assign(outer, { problem: withMatrix(outer.problem, matrix) });
  const { vectors } = yield* rowBasis(rows, new Uint8Array(size).fill(1));
  const system = new NewtonSystem(matrix, vectors);
  search.negativeCurvature = !(yield* system.isConvex());

  const target = 1e-10 * Math.min(1, maxAbs(p.map((value, i) => value / scales[i])) || 1);
  const finish = (maxSteps: number): Work<Status> =>
    activeSet(search, { target, capacity: Math.min(size, 1000), maxSteps });
  if (search.negativeCurvature) {
    // An indefinite Q has no central path; plain descent still reaches a stationary point.
    yield* accelerate(search);
  } else {
    // A good start is a few steps from the optimum, and the path would throw it away.
    if (warm) {
      const status = yield* finish(20 + Math.ceil(size / 2));
      if (status === 'optimal' || status === 'unbounded') return status;
    }
    if ((yield* followPath(search, system)) === 'unbounded') return 'unbounded';
  }
  return yield* finish(10_000 + 50 * size);
}

/** The same problem, multiplying by the stored rows instead of the caller's operator. */
function withMatrix(problem: Reduced, matrix: Float64Array[]): Reduced {
  return { ...problem, multiply: (x) => x.map((_, i) => dot(matrix[i], x)) };
}

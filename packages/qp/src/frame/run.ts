import { maxAbs } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import type { CheckedProblem } from '../check-problem.js';
import { checkFinite } from '../check-vector.js';
import { monitor } from '../monitor.js';
import { clampToBox } from '../polytope/polytope.js';
import { project, restore } from '../polytope/project.js';
import type { Solution, SolveOptions, Status } from '../solver.js';
import { conclude } from './conclude.js';
import { reduce } from './reduce.js';
import type { Search } from './search.js';

const YIELD_INTERVAL_MS = 5;

/** What sets one general solver apart. */
export interface Method {
  readonly defaultTolerance: number;
  /** Improves `search.x`, which starts feasible. */
  improve(search: Search): Work<Status>;
}

/** Runs a method: finds it a feasible start, watches the clock and signal, and checks its answer. */
export function* run(
  method: Method,
  problem: CheckedProblem,
  options: SolveOptions,
): Work<Solution> {
  const control = monitor(options);
  const { size, p, lower, upper } = problem;
  const start = options.start ? checkFinite('start', options.start, size) : new Float64Array(size);
  if (lower.some((bound, i) => bound > upper[i])) return infeasible(problem, start.slice());

  const reduced = reduce(problem);
  const search: Search = {
    problem: reduced,
    // Rounding alone would keep a problem in very large units from a fixed default.
    tolerance: options.tolerance ?? Math.max(method.defaultTolerance, 1e-13 * maxAbs(p)),
    x: clampToBox(reduced, reduced.shrink(start)),
    iterations: 0,
    objective: 0,
    gap: Infinity,
    negativeCurvature: false,
  };

  let nextYield = performance.now() + YIELD_INTERVAL_MS;
  /** Drives `work` to its end, or until `stop` says otherwise. */
  function* pace<Result>(work: Work<Result>, stop: () => boolean): Work<Result | undefined> {
    for (;;) {
      const step = work.next();
      if (step.done) return step.value;
      if (search.gap < Infinity) {
        const { iterations, objective, gap } = search;
        control.report(() => ({ iterations, objective: objective + reduced.constant, gap }));
      }
      if (stop()) return undefined;
      if (performance.now() >= nextYield) {
        yield;
        nextYield = performance.now() + YIELD_INTERVAL_MS;
      }
    }
  }
  function* solve(): Work<Status> {
    const nearest = yield* project(reduced, search.x);
    if (nearest.outcome === 'empty') return 'infeasible';
    // A second pass removes the rounding that a distant start leaves.
    search.x = (yield* restore(reduced, nearest.x)).x;
    started = true;
    return yield* method.improve(search);
  }

  // Even the shortest time limit leaves room to find a feasible point, unless that is itself slow.
  let started = false;
  const grace = performance.now() + 100;
  const expired = (): boolean => control.expired() && (started || performance.now() > grace);
  const status = (yield* pace(solve(), expired)) ?? 'time-limit';
  if (status === 'infeasible') return infeasible(problem, reduced.expand(search.x));
  return (yield* pace(conclude(problem, search, status), () => false))!;
}

function infeasible({ equalities }: CheckedProblem, x: Float64Array): Solution {
  return {
    x,
    status: 'infeasible',
    objective: Infinity,
    kktGap: Infinity,
    iterations: 0,
    multipliers: new Float64Array(equalities.length),
  };
}

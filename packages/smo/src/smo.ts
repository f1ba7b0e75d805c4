import { refuseUnknown } from '@svm/kernels';
import { defineSolver } from '@svm/qp';
import type { Problem, Solution, SolveOptions, Solver } from '@svm/qp';
import { describeStep } from './solve/pair-step.js';
import type { PairStep } from './solve/pair-step.js';
import { solve } from './solve/solve.js';
import type { SmoOptions } from './solve/solve.js';

/** A solver that can also be stepped. */
export interface Smo extends Required<Solver> {
  /** Solves one pair update at a time, in float64 and without shrinking or Newton steps. */
  steps(problem: Problem, options?: SolveOptions): Generator<PairStep, Solution, undefined>;
}

/** `smo()` with its default settings and no `steps`, which makes a smaller bundle. */
export function smoSolver(): Required<Solver> {
  return solverWith({});
}

function solverWith(settings: SmoOptions): Required<Solver> {
  return defineSolver('smo', (problem, options = {}) => solve(problem, options, settings));
}

/**
 * Sequential minimal optimisation, for problems whose equalities touch disjoint variables. It stops
 * when the KKT gap is within the tolerance, by default 1e-3.
 */
export function smo(settings: SmoOptions = {}): Smo {
  refuseUnknown('smo()', settings, ['shrinking', 'maxIterations']);
  const { maxIterations = 1 } = settings;
  if (!(Number.isInteger(maxIterations) && maxIterations >= 0)) {
    throw new RangeError(`maxIterations must be a whole number, not ${maxIterations}`);
  }

  function* steps(
    problem: Problem,
    options: SolveOptions = {},
  ): Generator<PairStep, Solution, undefined> {
    const taken: PairStep[] = [];
    const work = solve(problem, options, settings, (...state) =>
      taken.push(describeStep(...state)),
    );
    try {
      for (;;) {
        const state = work.next();
        yield* taken.splice(0);
        if (state.done) return state.value;
      }
    } finally {
      work.return(undefined as never);
    }
  }
  return { ...solverWith(settings), steps };
}

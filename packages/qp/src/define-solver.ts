import type { Solver } from './solver.js';

/** Makes a solver from a generator that yields often and returns the solution. */
export function defineSolver(
  name: string,
  iterate: NonNullable<Solver['iterate']>,
): Required<Solver> {
  return {
    name,
    iterate,
    solve(problem, options) {
      const steps = iterate(problem, options);
      for (;;) {
        const step = steps.next();
        if (step.done) return step.value;
      }
    },
  };
}

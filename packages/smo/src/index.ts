export { smo } from './smo.js';
export type { Smo } from './smo.js';
export type { PairStep, Point } from './solve/solution.js';
export type { SmoOptions } from './solve/solve.js';
export { linearSolver } from './linear/linear-solver.js';

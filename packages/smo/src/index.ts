export { smo, smoSolver } from './smo.js';
export type { Smo } from './smo.js';
export type { PairStep, Point } from './solve/pair-step.js';
export type { SmoOptions } from './solve/solve.js';
export { linearSolver } from './linear/linear-solver.js';

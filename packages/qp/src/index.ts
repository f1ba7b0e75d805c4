export type { Equality, Operator, Problem, Structure } from './problem.js';
export type { KnownProduct, Progress, Solution, SolveOptions, Solver, Status } from './solver.js';

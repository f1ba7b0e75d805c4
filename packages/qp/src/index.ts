export type { Equality, Operator, Problem, Structure } from './problem.js';
export type { KnownProduct, Progress, Solution, SolveOptions, Solver, Status } from './solver.js';
export { certify, type Certificate } from './certificate/certify.js';
export { checkProblem, type CheckedProblem } from './check-problem.js';
export { defineSolver } from './define-solver.js';
export { monitor, type Monitor } from './monitor.js';
export { signedOperator } from './signed-operator.js';
export { interiorPoint } from './interior-point/interior-point.js';
export { projectedGradient } from './projected-gradient.js';

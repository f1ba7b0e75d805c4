import type { Steps } from '@svm/kernels/runtime';
import { certify, signedOperator, sumOf } from '@svm/qp';
import type { KnownProduct, Operator, Problem, Progress, Solution, Solver, Status } from '@svm/qp';
import type { Task } from '../problem/tasks.js';
import type { Hyperparameters, Posed, Reading, Reduction } from '../reductions/reduction.js';

/** What all the solves of a fit have in common. */
export interface SolveContext {
  readonly reduction: Reduction;
  readonly gram: Operator;
  readonly solver: Solver;
  /** With every default filled in. */
  readonly params: Hyperparameters;
  readonly tolerance: number;
  readonly signal?: AbortSignal;
  /** On the clock of `performance.now()`. Default: none. */
  readonly deadline?: number;
}

/** Where one solve begins, and who watches it. */
export interface SolveStart {
  /** An earlier solve of the same task on the same Gram, with any weights and parameters. */
  readonly from?: Pick<Solved, 'x' | 'known'>;
  /** Or a coefficient for each of the task's rows. */
  readonly coef?: Float64Array;
  readonly onProgress?: (progress: Progress) => void;
}

/** A solved task. Arrays by row cover held-out rows too. */
export interface Solved {
  readonly status: Status;
  readonly iterations: number;
  readonly kktGap: number;
  readonly negativeCurvature: boolean;
  /** For each of the task's rows. */
  readonly coef: Float64Array;
  readonly bias: number;
  /** f(x) for each of the task's rows. */
  readonly decisions: Float64Array;
  /** The error that a decision value may have. */
  readonly accuracy: number;
  readonly epsilon?: number;
  /** What the variables were divided by; infinite when nu-SVC found no margin. */
  readonly divisor: number;
  readonly posed: Posed;
  readonly x: Float64Array;
  readonly known?: KnownProduct;
  readonly product: Float64Array;
  readonly multipliers: ArrayLike<number>;
}

/** A refinement aims this far below its target, because the target moves a little with the answer. */
const HEADROOM = 0.8;
/** A refinement stops this far below its first unit, where float64 has no more to give. */
const FINEST = 1e-14;

/** Poses a task, solves it and reads off the machine. A row of weight 0 is held out. */
export function* solveTask(
  context: SolveContext,
  task: Task,
  weights: Float64Array,
  { from, coef, onProgress }: SolveStart = {},
): Steps<Solved> {
  const { reduction, gram, solver, params, tolerance, signal, deadline } = context;
  const posed = reduction.pose(task, weights, params);
  const { index, sign, p, upper, equalities, unit = 1 } = posed;
  const Q = signedOperator({ gram, index, sign });
  const problem = { Q, p, lower: new Float64Array(p.length), upper, equalities };
  const kernelSize = posed.unit === undefined ? 1 : typicalDiagonal(gram, task.rows);
  const finest = Math.min(FINEST, tolerance) * unit * kernelSize;

  let start = from?.x ?? (coef && variablesOf(posed, coef));
  let known = from?.known;
  let iterations = 0;
  for (let asked = tolerance * unit; ;) {
    signal?.throwIfAborted();
    const timeLimitMs =
      deadline === undefined ? undefined : Math.max(0, deadline - performance.now());
    const options = { tolerance: asked, start, known, signal, timeLimitMs, onProgress };
    const given = solver.iterate
      ? yield* solver.iterate(problem, options)
      : solver.solve(problem, options);
    const solution = completed(solver, problem, given);
    const { x, multipliers } = solution;
    start = x;
    known = solution.known;
    iterations += solution.iterations;
    const product = known?.product ?? new Float64Array(x.length);
    if (!known) Q.multiply(x, product);
    const error = known?.error ?? 0;
    const reading = posed.read({ x, product, error, multipliers, tolerance, kernelSize });

    const needed = tolerance * (reading.unit ?? 1);
    const met = asked <= needed || solution.kktGap + 2 * error <= needed;
    if (solution.status === 'optimal' && !met && asked > finest) {
      asked = Math.max(HEADROOM * needed, asked / 1000, finest);
      continue;
    }
    const divisor = divisorOf(reading, solution, finest);
    let { status } = solution;
    if (status === 'optimal' && !met) status = 'stalled';
    // No tolerance is relative to a margin of zero: a gap down at rounding is all there is to reach.
    if (status === 'stalled' && divisor === Infinity && solution.kktGap < 1e4 * finest)
      status = 'optimal';
    const bias = reading.bias / divisor + 0;
    const { length } = task.rows;
    return {
      coef: byRow(sign, x, divisor, 0, new Float64Array(length)),
      decisions: byRow(sign, product.subarray(0, length), divisor, bias, new Float64Array(length)),
      bias,
      status,
      iterations,
      kktGap: solution.kktGap / (divisor < Infinity ? divisor : 1),
      negativeCurvature: solution.negativeCurvature ?? false,
      accuracy: reading.accuracy ?? tolerance,
      epsilon: reading.epsilon,
      divisor,
      posed,
      x,
      known,
      product,
      multipliers,
    };
  }
}

/** The largest K(x, x) among a few rows, or 1 if that is 0. */
function typicalDiagonal(gram: Operator, rows: Int32Array): number {
  let largest = 0;
  for (let at = 0; at < rows.length && gram.value; at += Math.ceil(rows.length / 8)) {
    largest = Math.max(largest, Math.abs(gram.value(rows[at], rows[at])));
  }
  return largest || 1;
}

/** A margin that cannot be told from zero is zero, and then the optimum is w = 0. */
function divisorOf({ divisor }: Reading, { status, kktGap }: Solution, noise: number): number {
  if (divisor === undefined) return 1;
  if (status === 'time-limit' || status === 'iteration-limit') return divisor > 0 ? divisor : 1;
  return divisor > 10 * noise && (status === 'optimal' || divisor > kktGap) ? divisor : Infinity;
}

/** For each row, `shift` plus the sum of sign · value / divisor over its variables. */
function byRow(
  sign: Float64Array,
  values: Float64Array,
  divisor: number,
  shift: number,
  sums: Float64Array,
): Float64Array {
  for (let row = 0; row < sums.length; row++) {
    let sum = shift;
    for (let at = row; at < values.length; at += sums.length)
      sum += (sign[at] * values[at]) / divisor;
    sums[row] = sum;
  }
  return sums;
}

/** The variables that give these coefficients, scaled to any fixed sums and cut to the box. */
function variablesOf({ sign, upper, equalities }: Posed, coef: Float64Array): Float64Array {
  const x = sign.map((side, at) => Math.max(0, side * coef[at % coef.length]));
  for (const { a, b } of equalities) {
    const total = x.reduce((sum, value, at) => sum + a[at] * value, 0);
    if (b === 0 || total === 0) continue;
    for (let at = 0; at < x.length; at++) if (a[at] !== 0) x[at] *= b / total;
  }
  // Scaling leaves a variable a rounding error short of the bound that it was on.
  return x.map((value, at) => (value > upper[at] * (1 - 1e-9) ? upper[at] : value));
}

/** Checks the answer of any solver, and works out what a user's own left unsaid. */
function completed(solver: Solver, problem: Problem, given: Partial<Solution>): Solution {
  const size = problem.p.length;
  if (given?.x?.length !== size || typeof given.status !== 'string') {
    throw new TypeError(`solver "${solver.name}" must return a status, and x with ${size} entries`);
  }
  if (given.status === 'infeasible') {
    throw new RangeError(`solver "${solver.name}" called a feasible problem infeasible`);
  }
  const x = Array.isArray(given.x) ? Float64Array.from(given.x) : given.x;
  const broken = Number.isFinite(sumOf(x)) ? -1 : x.findIndex((value) => !Number.isFinite(value));
  if (broken >= 0 && given.status !== 'unbounded') {
    throw new RangeError(`solver "${solver.name}" gave ${x[broken]} for variable ${broken}`);
  }
  const whole =
    given.multipliers?.length === problem.equalities!.length && given.kktGap !== undefined;
  const evidence = whole ? undefined : certify(problem, x);
  return { iterations: 0, ...given, ...evidence, x } as Solution;
}

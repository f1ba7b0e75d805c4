import type { Problem } from './problem.js';

/** How a solve ended. `optimal` promises that float64 arithmetic confirms the stopping rule. */
export type Status =
  'optimal' | 'infeasible' | 'unbounded' | 'iteration-limit' | 'time-limit' | 'stalled';

/** The state of a running solve. */
export interface Progress {
  readonly iterations: number;
  readonly objective: number;
  /** The quantity that the solver drives below its tolerance. */
  readonly gap: number;
}

/** A point at which Qx is already known, which spares a solver from computing it. */
export interface KnownProduct {
  readonly x: Float64Array;
  /** Qx, for every variable, those held by equal bounds included. */
  readonly product: Float64Array;
  /** How far an entry of `product` may be from its float64 value. */
  readonly error: number;
}

/** The settings of one solve. */
export interface SolveOptions {
  /** The gap at which to stop. Each solver states its default. */
  readonly tolerance?: number;
  /** A first guess. It need not be feasible. */
  readonly start?: ArrayLike<number>;
  /** From an earlier solve with the same Q. A solver is free to ignore it. */
  readonly known?: KnownProduct;
  /** An abort throws the signal's reason. */
  readonly signal?: AbortSignal;
  /** Past this the solver returns its current point as `time-limit`. Default: no limit. */
  readonly timeLimitMs?: number;
  readonly onProgress?: (progress: Progress) => void;
}

/** Where a solve ended, with the evidence. */
export interface Solution {
  /** Variables on a bound are exactly on it. */
  readonly x: Float64Array;
  readonly status: Status;
  readonly objective: number;
  /**
   * Twice the largest entry of Qx + p + Σ λₖ aₖ that points to a feasible descent. For an SVM this
   * is LIBSVM's gap between the most violating pair.
   */
  readonly kktGap: number;
  /** Relative to the primal objective. */
  readonly dualityGap?: number;
  readonly iterations: number;
  /** One λ for each equality: Qx + p + Σ λₖ aₖ is zero on free variables. */
  readonly multipliers: Float64Array;
  /** Qx at `x`, from solvers that keep it. */
  readonly known?: KnownProduct;
  /** True when the solver met a direction along which Q curves downwards. */
  readonly negativeCurvature?: boolean;
}

/** Anything that solves a `Problem`. */
export interface Solver {
  readonly name: string;
  solve(problem: Problem, options?: SolveOptions): Solution;
  /** The same solve as a generator that yields often, so that a caller can pause it. */
  iterate?(problem: Problem, options?: SolveOptions): Generator<unknown, Solution, undefined>;
}

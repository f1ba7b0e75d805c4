import type { Kernel } from '@svm/kernels';
import type { Solver } from '@svm/qp';
import { linearSolver, smoSolver } from '@svm/smo';
import type { EstimatorOptions } from '../estimator/options.js';
import { isLinear } from '../fitted/weights.js';
import { isRegressor, type ModelType } from '../problem/kinds.js';
import { moments, type Targets } from '../problem/targets.js';
import type { Hyperparameters, Reduction } from '../reductions/reduction.js';

const TOLERANCE = 1e-3;

/** An estimator's options with every default filled in. */
export interface Settings {
  readonly params: Hyperparameters;
  readonly solver: Solver;
  /** For the solver. */
  readonly tolerance: number;
  /** The size of a typical decision value: the target's spread in regression, and otherwise 1. */
  readonly spread: number;
}

/** Fills in the defaults, which in regression follow the target's spread. */
export function settingsOf<Item>(
  reduction: Reduction,
  options: EstimatorOptions<Item> & { readonly kernel: Kernel<Item> },
  { y, sampleWeight }: Targets,
): Settings {
  const spread = (isRegressor(reduction.type) && moments(y, sampleWeight).spread) || 1;
  if (spread === Infinity) throw new RangeError('the values of y overflow when squared');
  const params = Object.fromEntries(
    Object.entries(reduction.defaults(spread)).map(([name, value]: [string, number]) => [
      name,
      options[name as keyof Hyperparameters] ?? value,
    ]),
  );
  const solver = options.solver ?? defaultSolver(reduction.type, options.kernel);
  // The linear solver's tolerance is a ratio, so it has no units to follow.
  const tolerance = options.tolerance ?? TOLERANCE * (solver.name === 'linear' ? 1 : spread);
  return { params, solver, tolerance, spread };
}

function defaultSolver<Item>(type: ModelType, kernel: Kernel<Item>): Solver {
  return isLinear(kernel) && (type === 'svc' || type === 'svr') ? linearSolver() : smoSolver();
}

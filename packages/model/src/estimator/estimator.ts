import { isList, rbf, type Data, type Kernel, type Rows, type Vector } from '@svm/kernels';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import { fitModel, type FitOptions } from '../fit/fit.js';
import type { Classifier, Model } from '../fitted/model.js';
import type { ModelType } from '../problem/kinds.js';
import type { Label } from '../problem/labels.js';
import type { Reduction } from '../reductions/reduction.js';
import { checkOptions, type EstimatorOptions } from './options.js';

/** An immutable recipe for a model. */
export interface Estimator<Item = Vector> {
  readonly type: ModelType;
  /** As given, with the default kernel filled in. */
  readonly options: EstimatorOptions<Item> & { readonly kernel: Kernel<Item> };
  /** How it poses its quadratic program. */
  readonly reduction: Reduction;
  /** A copy with some options changed. */
  with(changes: EstimatorOptions<Item>): this;
  /** The fit as a generator that yields often. One-class ignores `y`. */
  fitSteps(
    X: Rows<Item> | Data<Item>,
    y: ArrayLike<Label> | undefined,
    options?: FitOptions,
  ): Steps<Model<Item>>;
}

/** From `svc` or `nuSvc`. */
export interface ClassifierEstimator<Item = Vector> extends Estimator<Item> {
  /** Blocks until the model is fitted. */
  fit<L extends Label>(X: Rows<Item>, y: ArrayLike<L>, options?: FitOptions): Classifier<Item, L>;
  /** The same model, with the event loop left running. Leave X unchanged until it settles. */
  fitAsync<L extends Label>(
    X: Rows<Item>,
    y: ArrayLike<L>,
    options?: FitOptions,
  ): Promise<Classifier<Item, L>>;
}

/** From `svr` or `nuSvr`. */
export interface RegressorEstimator<Item = Vector> extends Estimator<Item> {
  /** Blocks until the model is fitted. */
  fit(X: Rows<Item>, y: Vector, options?: FitOptions): Model<Item, number>;
  /** The same model, with the event loop left running. Leave X unchanged until it settles. */
  fitAsync(X: Rows<Item>, y: Vector, options?: FitOptions): Promise<Model<Item, number>>;
}

/** From `oneClass`. */
export interface OneClassEstimator<Item = Vector> extends Estimator<Item> {
  /** Blocks until the model is fitted. */
  fit(X: Rows<Item>, options?: FitOptions): Model<Item, 1 | -1>;
  /** The same model, with the event loop left running. Leave X unchanged until it settles. */
  fitAsync(X: Rows<Item>, options?: FitOptions): Promise<Model<Item, 1 | -1>>;
}

/** Makes the estimator of a formulation. */
export function createEstimator<Item, Made extends Estimator<Item>>(
  reduction: Reduction,
  given: EstimatorOptions<Item>,
): Made {
  const { type } = reduction;
  const options = Object.freeze({
    kernel: rbf() as Kernel<Item>,
    ...checkOptions(reduction, given),
  });
  const fitSteps: Estimator<Item>['fitSteps'] = (X, y, control) =>
    fitModel(reduction, options, { X, y }, control);

  /** One-class has no `y`, so its options come second. */
  function split(second: unknown, third?: FitOptions): [ArrayLike<Label> | undefined, FitOptions?] {
    if (type !== 'one-class') return [second as ArrayLike<Label>, third];
    if (isList(second)) throw new TypeError('oneClass() takes no y: call fit(X, options)');
    return [undefined, second ?? third];
  }
  return Object.freeze({
    type,
    options,
    reduction,
    with: (changes: EstimatorOptions<Item>) =>
      createEstimator(reduction, { ...options, ...changes }),
    fitSteps,
    fit: (X: Rows<Item>, second?: unknown, third?: FitOptions) =>
      drain(fitSteps(X, ...split(second, third))),
    async fitAsync(X: Rows<Item>, second?: unknown, third?: FitOptions) {
      const [y, control] = split(second, third);
      return drainAsync(fitSteps(X, y, control), control?.signal);
    },
  }) as unknown as Made;
}

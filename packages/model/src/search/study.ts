// A caller's rows, targets and options, checked once for all the fits that follow.
import { leaves, refuseUnknown, toData } from '@svm/kernels';
import type { Data, Kernel, Rows, Vector } from '@svm/kernels';
import type { Estimator } from '../estimator/estimator.js';
import { isRegressor, type ModelType } from '../problem/kinds.js';
import { encodeLabels, show, type Label } from '../problem/labels.js';
import { readTargets, rowWeights, type Targets } from '../problem/targets.js';
import { makeFolds, type Fold, type FoldOptions, type Strata } from './folds.js';
import { scorerOf, type Scorer, type Scoring } from './scoring.js';
import type { Controls } from './watch.js';

/** The options of `crossValidate`, `gridSearch` and `tune`. */
export interface SearchOptions<Item = Vector, L extends Label = Label>
  extends FoldOptions, Controls {
  /** Default: `'accuracy'`, or `'r2'` for a regression. */
  readonly scoring?: Scoring<L>;
  /** Weighs each row in training and in scoring. Default: 1 for each. */
  readonly sampleWeight?: Vector;
  /**
   * Makes a fold's two sides from their row numbers, for any preparation that learns from the
   * training rows. X then serves only the final fit. Default: the rows of X.
   */
  readonly prepare?: (
    train: Int32Array,
    test: Int32Array,
  ) => { readonly train: Rows<Item>; readonly test: Rows<Item> };
}

export interface Study {
  readonly estimator: Estimator<unknown>;
  /** X, in the form that a kernel reads. */
  dataFor(kernel: Kernel<unknown>): Data<unknown>;
  readonly y: readonly Label[];
  /** One-class has the classes −1 and 1 here, for its folds and scores. */
  readonly targets: Targets;
  readonly sampleWeight?: Float64Array;
  readonly strata: Strata;
  readonly folds: Fold[];
  readonly seed?: number;
  readonly scorer: Scorer;
  readonly prepare?: SearchOptions<unknown>['prepare'];
}

const OPTIONS = [
  ...['folds', 'groups', 'timeOrder', 'seed', 'scoring', 'sampleWeight', 'prepare'],
  ...['signal', 'timeLimitMs', 'onProgress'],
];

/** `owner` names the call in messages, and `own` lists the options that only it takes. */
export function openStudy<Item, L extends Label>(
  owner: string,
  given: { estimator: Estimator<Item>; X: Rows<Item>; y: ArrayLike<L> },
  options: SearchOptions<Item, L>,
  own: readonly string[] = [],
): Study {
  const estimator = given.estimator as Estimator<unknown>;
  if (typeof estimator?.fitSteps !== 'function') {
    throw new TypeError(`${owner} takes an estimator first, such as svc(), not a fitted model`);
  }
  refuseUnknown(owner, options, [...OPTIONS, ...own]);
  const { scoring, prepare, seed = estimator.options.seed } = options;
  if (prepare !== undefined && typeof prepare !== 'function') {
    throw new TypeError('prepare must be a function');
  }
  const forms = new Map<string, Data<unknown>>();
  function dataFor(kernel: Kernel<unknown>): Data<unknown> {
    const form = String(leaves(kernel).map(({ kind }) => kind));
    if (!forms.has(form)) forms.set(form, toData(kernel, given.X as Rows<unknown>));
    return forms.get(form)!;
  }
  const { type } = estimator;
  const { rows } = dataFor(estimator.options.kernel);
  const targets = targetsOf(type, rows, given.y, options.sampleWeight);
  // Faults of the whole data are raised here, so that no fold or candidate is blamed for them.
  if (type !== 'one-class') rowWeights(targets, estimator.options.classWeight);
  const sampleWeight = options.sampleWeight && targets.sampleWeight;
  const strata = { values: targets.y, areClasses: !isRegressor(type), weights: sampleWeight };
  const folds = makeFolds(strata, { ...options, seed });
  const weightless = folds.findIndex(({ train }) =>
    train.every((row) => sampleWeight?.[row] === 0),
  );
  if (weightless >= 0)
    throw new RangeError(`every training row of fold ${weightless} has weight 0`);
  return {
    ...{ estimator, dataFor, targets, sampleWeight, strata, folds, seed },
    y: Array.from(given.y),
    scorer: scorerOf(scoring as Scoring, targets.classes),
    prepare: prepare as Study['prepare'],
  };
}

function targetsOf(type: ModelType, rows: number, y: ArrayLike<Label>, weights?: Vector): Targets {
  const targets = readTargets(type, rows, y, weights);
  if (type !== 'one-class') return targets;
  const stray = y ? encodeLabels(y, rows).classes.find((label) => label !== 1 && label !== -1) : y;
  if (!y || stray !== undefined) {
    throw new RangeError(
      `to score oneClass(), y must hold 1 for an inlier and -1 for an outlier, not ${show(stray)}`,
    );
  }
  return { ...targets, classes: [-1, 1], y: Float64Array.from(y, (label) => Number(label === 1)) };
}

/** The entries of `values` at `rows`. */
export function pick<Value>(values: ArrayLike<Value>, rows: Int32Array): Value[] {
  const picked = new Array<Value>(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]];
  return picked;
}

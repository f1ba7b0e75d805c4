import type { Rows } from '@svm/kernels';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import type { Estimator } from '../estimator/estimator.js';
import type { Label } from '../problem/labels.js';
import { openStudy, type SearchOptions } from './study.js';
import { candidateOf } from './trials/candidate.js';
import { evaluate, planOf, shortfallWarnings } from './trials/evaluate.js';
import { startWatch } from './watch.js';

/** How an estimator does on rows that it was not trained on. */
export interface CrossValidation<L extends Label = Label> {
  /** The mean of `scores`; where the metric is undefined on a fold, the score of all held-out rows. */
  readonly score: number;
  /** One for each fold. */
  readonly scores: number[];
  /** Each row's prediction by the model that held it out. A row that none held out has no entry. */
  readonly predictions: L[];
  /** Likewise each row's `decisionFunction`. */
  readonly decisions: number[] | number[][];
  readonly warnings: string[];
}

/** `crossValidate` as a generator that yields often. */
export function* crossValidateSteps<Item, L extends Label>(
  estimator: Estimator<Item>,
  X: Rows<Item>,
  y: ArrayLike<L>,
  options: SearchOptions<Item, L> = {},
): Steps<CrossValidation<L>> {
  const study = openStudy('crossValidate()', { estimator, X, y }, options);
  const plan = planOf(study);
  const candidates = [candidateOf(study.estimator, {})];
  const [verdict] = yield* evaluate(plan, candidates, startWatch(options), true);
  if (verdict.failure) throw verdict.failure;
  const predictions = new Array<L>(y.length);
  const decisions = new Array<unknown>(y.length);
  for (const { test, at } of plan.splits) {
    const answers = verdict.answers[at];
    test.forEach((row, place) => {
      predictions[row] = answers.predictions[place] as L;
      decisions[row] = answers.decisions[place];
    });
  }
  const { score, scores } = verdict;
  const warnings = [...plan.warnings, ...shortfallWarnings([verdict])];
  return { score, scores, predictions, decisions: decisions as number[] | number[][], warnings };
}

/** Scores an estimator on held-out rows. Defaults: 5 stratified folds; accuracy, or R² for a regression. */
export function crossValidate<Item, L extends Label>(
  estimator: Estimator<Item>,
  X: Rows<Item>,
  y: ArrayLike<L>,
  options?: SearchOptions<Item, L>,
): CrossValidation<L> {
  return drain(crossValidateSteps(estimator, X, y, options));
}

/** The same as `crossValidate`, with the event loop left running. */
export function crossValidateAsync<Item, L extends Label>(
  estimator: Estimator<Item>,
  X: Rows<Item>,
  y: ArrayLike<L>,
  options?: SearchOptions<Item, L>,
): Promise<CrossValidation<L>> {
  return drainAsync(crossValidateSteps(estimator, X, y, options), options?.signal);
}

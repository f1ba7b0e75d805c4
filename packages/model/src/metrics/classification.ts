// Each metric takes the true labels, the predicted ones, and a weight for each row (default 1).
import type { Label } from '../problem/labels.js';
import { checkAnswers } from './answers.js';

type Weights = ArrayLike<number>;

/** How well one class is recognised. A ratio of nothing to nothing is 0. */
export interface ClassFigures<L extends Label = Label> {
  readonly label: L;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  /** The rows that truly belong to the class. */
  readonly support: number;
}

/** Rows counted by true class, then by predicted class. */
export interface ConfusionMatrix<L extends Label = Label> {
  /** Every label that is true or predicted somewhere, sorted. */
  readonly labels: L[];
  readonly confusion: number[][];
}

/** The usual figures of a classifier. */
export interface ClassificationReport<L extends Label = Label> extends ConfusionMatrix<L> {
  readonly accuracy: number;
  readonly balancedAccuracy: number;
  readonly macroF1: number;
  readonly perClass: ClassFigures<L>[];
}

/** The share of rows predicted right. */
export function accuracy<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  weights?: Weights,
): number {
  checkAnswers(truth, predicted, weights);
  return shareRight(truth, predicted, weights);
}

/** `accuracy` of answers that are already checked. */
export function shareRight<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  weights?: Weights,
): number {
  let right = 0;
  let total = 0;
  for (let row = 0; row < truth.length; row++) {
    const weight = weights ? weights[row] : 1;
    total += weight;
    if (truth[row] === predicted[row]) right += weight;
  }
  return right / total;
}

/** The mean recall of the classes in `truth`, so that a rare class counts as much as a common one. */
export function balancedAccuracy<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  weights?: Weights,
): number {
  const present = classFigures(truth, predicted, weights).filter(({ support }) => support > 0);
  return present.reduce((sum, { recall }) => sum + recall, 0) / present.length;
}

/** The mean F1 of the classes that are true or predicted somewhere. */
export function macroF1<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  weights?: Weights,
): number {
  const classes = classFigures(truth, predicted, weights);
  return classes.reduce((sum, { f1 }) => sum + f1, 0) / classes.length;
}

/** `confusion[i][j]` counts the rows of class `labels[i]` that were predicted as `labels[j]`. */
export function confusionMatrix<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  weights?: Weights,
): ConfusionMatrix<L> {
  const labels = classFigures(truth, predicted, weights).map(({ label }) => label);
  const place = new Map(labels.map((label, at) => [label, at]));
  const confusion = labels.map(() => labels.map(() => 0));
  for (let row = 0; row < truth.length; row++) {
    const weight = weights ? weights[row] : 1;
    if (weight > 0) confusion[place.get(truth[row])!][place.get(predicted[row])!] += weight;
  }
  return { labels, confusion };
}

/** Accuracy, balanced accuracy, macro F1, the confusion matrix, and the figures of each class. */
export function classificationReport<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  weights?: Weights,
): ClassificationReport<L> {
  return {
    accuracy: accuracy(truth, predicted, weights),
    balancedAccuracy: balancedAccuracy(truth, predicted, weights),
    macroF1: macroF1(truth, predicted, weights),
    ...confusionMatrix(truth, predicted, weights),
    perClass: classFigures(truth, predicted, weights),
  };
}

function classFigures<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  weights?: Weights,
): ClassFigures<L>[] {
  checkAnswers(truth, predicted, weights);
  const tallies = new Map<L, { support: number; called: number; right: number }>();
  const tally = (label: L): { support: number; called: number; right: number } =>
    tallies.get(label) ?? tallies.set(label, { support: 0, called: 0, right: 0 }).get(label)!;
  for (let row = 0; row < truth.length; row++) {
    const weight = weights ? weights[row] : 1;
    if (weight === 0) continue;
    const actual = tally(truth[row]);
    actual.support += weight;
    tally(predicted[row]).called += weight;
    if (truth[row] === predicted[row]) actual.right += weight;
  }
  return [...tallies]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([label, { support, called, right }]) => ({
      label,
      precision: right && right / called,
      recall: right && right / support,
      f1: (2 * right) / (support + called),
      support,
    }));
}

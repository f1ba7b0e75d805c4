import { range } from '@svm/kernels';
import { checkAnswers, checkFinite } from './answers.js';

/** The rates at every threshold, from (0, 0) to (1, 1). */
export interface RocCurve {
  readonly falsePositiveRate: number[];
  readonly truePositiveRate: number[];
  /** A row is called positive when its score is at least this. The first is `Infinity`. */
  readonly thresholds: number[];
  readonly auc: number;
}

/** The ROC curve of scores that are higher for positive rows. `weights` default to 1. */
export function rocCurve(
  isPositive: ArrayLike<boolean>,
  scores: ArrayLike<number>,
  weights?: ArrayLike<number>,
): RocCurve {
  checkAnswers(isPositive, scores, weights);
  checkFinite('scores', scores);
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  const [falses, trues, thresholds] = [[0], [0], [Infinity]];
  let [negatives, positives, area] = [0, 0, 0];
  order.forEach((row, at) => {
    const positive = isPositive[row];
    if (positive !== Boolean(positive)) {
      throw new TypeError(`isPositive must hold booleans; row ${row} is ${String(positive)}`);
    }
    if (positive) positives += weights ? weights[row] : 1;
    else negatives += weights ? weights[row] : 1;
    if (at + 1 < order.length && scores[order[at + 1]] === scores[row]) return;
    area += ((negatives - falses.at(-1)!) * (positives + trues.at(-1)!)) / 2;
    falses.push(negatives);
    trues.push(positives);
    thresholds.push(scores[row]);
  });
  if (positives === 0 || negatives === 0) {
    throw new RangeError('a ROC curve needs both positive and negative rows');
  }
  return {
    falsePositiveRate: falses.map((count) => count / negatives),
    truePositiveRate: trues.map((count) => count / positives),
    thresholds,
    auc: area / (positives * negatives),
  };
}

/** The chance that a positive row scores above a negative one, a tie counting half. */
export function rocAuc(
  isPositive: ArrayLike<boolean>,
  scores: ArrayLike<number>,
  weights?: ArrayLike<number>,
): number {
  return rocCurve(isPositive, scores, weights).auc;
}

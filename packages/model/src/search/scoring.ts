import type { Label } from '../problem/labels.js';
import { accuracy, balancedAccuracy, macroF1 } from '../metrics/classification.js';
import { r2, rmse } from '../metrics/regression.js';
import { rocAuc } from '../metrics/roc.js';

/** For each row, one number, or with three classes and more a score for each class. */
export type Decisions = ArrayLike<number | ArrayLike<number>>;

/** Scores the held-out rows of one fold. Higher is better. */
export type ScoreFunction<L extends Label = Label> = (
  truth: readonly L[],
  predictions: readonly L[],
  weights: ArrayLike<number> | undefined,
  decisions: Decisions,
) => number;

const METRICS = { accuracy, balancedAccuracy, macroF1, rocAuc, r2, rmse };
type MetricName = keyof typeof METRICS;

/** A metric's name, or a function. The lowest `rmse` is best, and the highest of any other. */
export type Scoring<L extends Label = Label> = MetricName | ScoreFunction<L>;

/** What a model said about some rows. */
export interface Answers {
  readonly predictions: readonly Label[];
  readonly decisions: Decisions;
}

export interface Scorer {
  readonly name: string;
  /** 1 when higher is better, −1 when lower is. */
  readonly sign: number;
  /** True when the metric means nothing for rows that all have the same truth. */
  readonly needsVariety: boolean;
  score(truth: readonly Label[], answers: Answers, weights?: ArrayLike<number>): number;
}

/** `classes` is absent for a regression. */
export function scorerOf(scoring: Scoring | undefined, classes?: readonly Label[]): Scorer {
  const all = Object.keys(METRICS) as MetricName[];
  const names = all.filter((name) => (name === 'r2' || name === 'rmse') === !classes);
  // A metric given as the function itself keeps its direction and its arguments.
  const chosen = all.find((name) => METRICS[name] === scoring) ?? scoring ?? names[0];
  if (typeof chosen === 'function') {
    return { name: 'score', sign: 1, needsVariety: false, score: callersScore(chosen) };
  }
  if (!names.includes(chosen)) {
    throw new (typeof chosen === 'string' ? RangeError : TypeError)(
      `scoring for ${classes ? 'classes' : 'a regression'} must be a function or one of ${names.join(', ')}, not ${JSON.stringify(chosen)}`,
    );
  }
  return {
    name: chosen,
    sign: chosen === 'rmse' ? -1 : 1,
    needsVariety: chosen === 'rocAuc' || chosen === 'r2',
    score: (truth, { predictions, decisions }, weights) =>
      chosen === 'rocAuc'
        ? meanAuc(classes!, truth, decisions, weights)
        : (METRICS[chosen] as ScoreFunction)(truth, predictions, weights, decisions),
  };
}

function callersScore(scoring: ScoreFunction): Scorer['score'] {
  return (truth, { predictions, decisions }, weights) => {
    const score = scoring(truth, predictions, weights, decisions);
    if (typeof score === 'number') return score;
    throw new TypeError(`the scoring function must return a number, not ${typeof score}`);
  };
}

/** The AUC of two classes, or the mean AUC of each class that is present against the rest. */
function meanAuc(
  classes: readonly Label[],
  truth: readonly Label[],
  decisions: Decisions,
  weights?: ArrayLike<number>,
): number {
  const present = new Set(truth.filter((_, row) => weights?.[row] !== 0));
  const positives = classes.length === 2 ? [classes[1]] : classes.filter((c) => present.has(c));
  const areas = positives.map((positive) => {
    const column = classes.indexOf(positive);
    return rocAuc(
      truth.map((label) => label === positive),
      Array.from(decisions, (value) => (typeof value === 'number' ? value : value[column])),
      weights,
    );
  });
  return areas.reduce((sum, area) => sum + area) / areas.length;
}

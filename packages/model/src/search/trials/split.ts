// One fold as a fit sees it. Its training rows may lack a rare class.
import { selectRows, toData, type Data, type Kernel } from '@svm/kernels';
import type { Estimator } from '../../estimator/estimator.js';
import { decider, type Rule } from '../../fitted/decide.js';
import { isClassifier } from '../../problem/kinds.js';
import type { Label } from '../../problem/labels.js';
import { listedWeights, type ClassWeight } from '../../problem/targets.js';
import type { Fold } from '../folds.js';
import type { Answers } from '../scoring.js';
import { pick, type Study } from '../study.js';

export interface Split extends Fold {
  /** Its place among the folds. */
  readonly at: number;
  /** The classes that it trains on. Classifiers only. */
  readonly classes?: readonly Label[];
  readonly truth: readonly Label[];
  readonly testWeights?: readonly number[];
}

export function splitOf(study: Study, { train, test }: Fold, at: number): Split {
  const { estimator, targets, y, sampleWeight } = study;
  const split = { at, train, test, truth: pick(y, test) };
  const testWeights = sampleWeight && pick(sampleWeight, test);
  if (!isClassifier(estimator.type)) return { ...split, testWeights };
  const isPresent = new Uint8Array(targets.classes!.length);
  for (const row of train) if (targets.sampleWeight[row] > 0) isPresent[targets.y[row]] = 1;
  return {
    ...split,
    // A class whose only rows here have no weight would be refused by the fit.
    train: train.filter((row) => isPresent[targets.y[row]]),
    classes: targets.classes!.filter((_, code) => isPresent[code]),
    testWeights,
  };
}

/** The rows of both sides. */
export function sidesOfSplit(
  study: Study,
  split: Split,
  kernel: Kernel<unknown>,
): Record<'train' | 'test', Data<unknown>> {
  if (!study.prepare) {
    const data = study.dataFor(kernel);
    return { train: selectRows(data, split.train), test: selectRows(data, split.test) };
  }
  const prepared = study.prepare(split.train.slice(), split.test.slice());
  if (!prepared?.train || !prepared.test)
    throw new TypeError('prepare must return { train, test }');
  const train = toData(kernel, prepared.train);
  const sides = { train, test: toData(kernel, prepared.test, train) };
  for (const side of ['train', 'test'] as const) {
    const [made, asked] = [sides[side].rows, split[side].length];
    if (made !== asked) {
      throw new RangeError(`prepare returned ${made} ${side} rows for ${asked} row numbers`);
    }
  }
  return sides;
}

/** The estimator's class weights, less those of the classes that the split lacks. */
export function classWeightFor(
  { targets }: Study,
  { classes }: Split,
  { options: { classWeight } }: Estimator<unknown>,
): ClassWeight | undefined {
  if (typeof classWeight !== 'object') return classWeight;
  const absent = targets.classes!.filter((label) => !classes!.includes(label)).map(String);
  return new Map(listedWeights(classWeight).filter(([label]) => !absent.includes(String(label))));
}

/** Collects a model's answers from its machines' decision values, row after row. */
export interface AnswerSheet extends Answers {
  add(this: void, values: Float64Array, start: number): void;
}

export function answerSheet(study: Study, split: Split, rule: Omit<Rule, 'classes'>): AnswerSheet {
  const { classes } = split;
  const predictions: Label[] = [];
  const decisions: (number | number[])[] = [];
  const isOneClass = study.estimator.type === 'one-class';
  const decide = classes && decider({ ...rule, classes: classes.length });
  const all = study.targets.classes ?? [];
  const columns = classes && all.map((label) => classes.indexOf(label));

  function add(values: Float64Array, start: number): void {
    const value = values[start];
    if (decide) predictions.push(classes[decide.choose(values, start)]);
    else predictions.push(isOneClass ? (value > 0 ? 1 : -1) : value);
    if (!decide || all.length === 2) return void decisions.push(value);
    const scores = classes.length === 2 ? [-value, value] : decide.scores(values, start);
    const last = classes.length < all.length ? Math.min(...scores) - 1 : 0;
    decisions.push(columns!.map((column) => scores[column] ?? last));
  }
  return { predictions, decisions, add };
}

/** The answers of a split that trains on one class alone. */
export function onlyAnswer({ targets }: Study, { classes, test }: Split): Answers {
  const scores = targets.classes!.map((label) => (label === classes![0] ? 1 : -1));
  return {
    predictions: Array.from(test, () => classes![0]),
    decisions: Array.from(test, () => (scores.length === 2 ? scores[1] : [...scores])),
  };
}

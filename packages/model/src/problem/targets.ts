import type { Vector } from '@svm/kernels';
import { sumOf } from '@svm/qp';
import { isClassifier, isRegressor, type ModelType } from './kinds.js';
import { encodeLabels, show, toNumbers, type Label } from './labels.js';

/** `'balanced'` gives every class the same total weight. A label that is not listed has weight 1. */
export type ClassWeight =
  'balanced' | Readonly<Record<string, number>> | ReadonlyMap<Label, number>;

/** What is known about each training row besides X. */
export interface Targets {
  /** Sorted. Classifiers only. */
  readonly classes?: readonly Label[];
  /** The position of the row's class, its regression target, or 0 for one-class. */
  readonly y: Float64Array;
  readonly sampleWeight: Float64Array;
}

/** Checks `y` and the sample weights. */
export function readTargets(
  type: ModelType,
  rows: number,
  y: ArrayLike<Label> | undefined,
  given?: Vector,
): Targets {
  if (rows === 0) throw new RangeError('X has no rows');
  const sampleWeight =
    given === undefined ? new Float64Array(rows).fill(1) : toNumbers('sampleWeight', given, rows);
  if (given !== undefined) {
    const row = sampleWeight.findIndex((weight) => weight < 0);
    if (row >= 0) {
      throw new RangeError(`sampleWeight has ${given[row]} at row ${row}; it cannot be negative`);
    }
    const total = sumOf(sampleWeight);
    if (total === 0) throw new RangeError('every sampleWeight is 0');
    if (total === Infinity) throw new RangeError('the sum of sampleWeight overflows');
  }
  if (!isClassifier(type)) {
    return {
      y: isRegressor(type) ? toNumbers('y', y, rows) : new Float64Array(rows),
      sampleWeight,
    };
  }
  const { classes, codes } = encodeLabels(y!, rows);
  if (classes.length < 2) {
    throw new RangeError(
      `y has only one class, ${show(classes[0])}; a classifier needs two, and oneClass() needs none`,
    );
  }
  return { classes, y: codes, sampleWeight };
}

/** Each row's sample weight times its class's weight. A class left without weight is an error. */
export function rowWeights(targets: Targets, classWeight?: ClassWeight): Float64Array {
  const { classes, y, sampleWeight } = targets;
  if (!classes || (!classWeight && !sampleWeight.includes(0))) return sampleWeight;
  const totals = new Float64Array(classes.length);
  for (let row = 0; row < y.length; row++) totals[y[row]] += sampleWeight[row];
  const factors = classFactors(classes, totals, classWeight);
  const emptied = classes.find((_, at) => totals[at] === 0 || factors[at] === 0);
  if (emptied !== undefined) {
    throw new RangeError(
      `every row of class ${show(emptied)} has weight 0; remove those rows or give them weight`,
    );
  }
  if (classWeight === undefined) return sampleWeight;
  return sampleWeight.map((weight, row) => weight * factors[y[row]]);
}

/** The labels and weights of a `classWeight` that lists them. */
export function listedWeights(classWeight: Exclude<ClassWeight, string>): [Label, number][] {
  return Symbol.iterator in classWeight ? [...classWeight] : Object.entries(classWeight);
}

function classFactors(
  classes: readonly Label[],
  totals: Float64Array,
  classWeight: ClassWeight = {},
): Float64Array {
  const share = sumOf(totals) / classes.length;
  if (classWeight === 'balanced') return totals.map((total) => share / total);
  const factors = new Float64Array(classes.length).fill(1);
  const names = classes.map(String);
  for (const [label, weight] of listedWeights(classWeight)) {
    const at = names.indexOf(String(label));
    if (at < 0) {
      const known = classes.slice(0, 20).map(show).join(', ');
      throw new RangeError(`classWeight names ${show(label)}, but the classes are ${known}`);
    }
    factors[at] = weight;
  }
  return factors;
}

/** The weighted mean and standard deviation. A constant has a spread of exactly 0. */
export function moments(values: Vector, weights: Vector): { mean: number; spread: number } {
  let [total, mean, squares] = [0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    if (weights[at] === 0) continue;
    total += weights[at];
    const offset = values[at] - mean;
    mean += offset * (weights[at] / total);
    squares += weights[at] * offset * (values[at] - mean);
  }
  return { mean, spread: Math.sqrt(squares / total) };
}

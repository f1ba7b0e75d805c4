import { range } from '@svm/kernels';
import { machineCount, REST, sidesOf, type Multiclass, type Sides } from './kinds.js';
import { show, type Label } from './labels.js';
import type { Targets } from './targets.js';

/** One binary, regression or one-class problem over some of the training rows. */
export interface Task {
  /** Ascending. */
  readonly rows: Int32Array;
  /** For each of `rows`: ±1, the regression target, or 0 for one-class. */
  readonly target: Float64Array;
  /** Classifiers only. */
  readonly sides?: Sides;
}

/** The tasks of a model in machine order. They are made on demand, because there may be very many. */
export interface Tasks {
  readonly count: number;
  /** The rows of non-zero weight. */
  readonly rows: Int32Array;
  /** The size of the largest task. */
  readonly mostRows: number;
  at(index: number): Task;
}

const MOST_PAIRED_CLASSES = 1000;

/** Splits the rows of non-zero weight into tasks. */
export function tasksOf(targets: Targets, weights: Float64Array, multiclass?: Multiclass): Tasks {
  const { classes, y } = targets;
  let all = range(y.length);
  if (weights.includes(0)) all = placesOf(weights.map(Math.sign), 1);
  if (!classes)
    return {
      count: 1,
      rows: all,
      mostRows: all.length,
      at: () => ({ rows: all, target: gather(y, all) }),
    };

  if (machineCount(classes.length, multiclass) > machineCount(MOST_PAIRED_CLASSES)) {
    throw new RangeError(
      `y has ${classes.length} classes, and one-vs-one takes at most ${MOST_PAIRED_CLASSES}; use multiclass: 'ovr', or svr() if y is a quantity`,
    );
  }
  const allSides = sidesOf(classes.length, multiclass);
  const paired = allSides.length > 1 && multiclass !== 'ovr';
  const members = classes.map((): number[] => []);
  if (paired) for (const row of all) members[y[row]].push(row);
  const sizes = members.map(({ length }) => length).sort((a, b) => b - a);
  for (const list of members) list.push(y.length);
  return {
    count: allSides.length,
    rows: all,
    mostRows: paired ? sizes[0] + sizes[1] : all.length,
    at(index) {
      const sides = allSides[index];
      const [negative, positive] = sides;
      const rows = paired ? merge(members[negative], members[positive]) : all;
      return { rows, target: signsOf(y, rows, positive, new Float64Array(rows.length)), sides };
    },
  };
}

function signsOf(
  y: Float64Array,
  rows: Int32Array,
  positive: number,
  signs: Float64Array,
): Float64Array {
  for (let at = 0; at < rows.length; at++) signs[at] = 2 * +(y[rows[at]] === positive) - 1;
  return signs;
}

/** Each list ends in a number past every row. The order is too random for a branch. */
function merge(left: readonly number[], right: readonly number[]): Int32Array {
  const rows = new Int32Array(left.length + right.length - 2);
  for (let at = 0, i = 0, j = 0; at < rows.length; at++) {
    const fromLeft = +(left[i] < right[j]);
    rows[at] = right[j] + fromLeft * (left[i] - right[j]);
    i += fromLeft;
    j += 1 - fromLeft;
  }
  return rows;
}

/** Where `values` holds `value`. */
export function placesOf(values: Float64Array | Int32Array, value: number): Int32Array {
  const places: number[] = [];
  for (let at = -1; (at = values.indexOf(value, at + 1)) >= 0;) places.push(at);
  return new Int32Array(places);
}

/** The entries of `values` at `rows`. */
export function gather(values: Float64Array, rows: Int32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]];
  return picked;
}

/** `"a" and "b"`, for messages. */
export function nameSides([negative, positive]: Sides, classes: readonly Label[]): string {
  return negative === REST
    ? `${show(classes[positive])} and the rest`
    : `${show(classes[negative])} and ${show(classes[positive])}`;
}

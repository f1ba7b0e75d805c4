// Which rows each fit trains on, and which it is scored on.
import { range } from '@svm/kernels';
import { seededRandom, shuffle } from '../problem/random.js';

/** How rows are divided. */
export interface FoldOptions {
  /**
   * A count, or each row's fold number, where −1 keeps a row in every training set. Default: 5
   * folds, shuffled and stratified by class or by the target's size.
   */
  readonly folds?: number | ArrayLike<number>;
  /** A key for each row. Rows with one key are never on both sides of a fold. Default: none. */
  readonly groups?: ArrayLike<string | number>;
  /** Says that the rows run from old to new: each fold trains on earlier rows only. Default: false. */
  readonly timeOrder?: boolean;
  /** Seeds the shuffle. Default: the estimator's seed. */
  readonly seed?: number;
}

/** Row numbers, ascending. */
export interface Fold {
  readonly train: Int32Array;
  readonly test: Int32Array;
}

/** What folds are balanced on. */
export interface Strata {
  /** Each row's class number, or its target. */
  readonly values: ArrayLike<number>;
  readonly areClasses: boolean;
  readonly weights?: ArrayLike<number>;
}

const DEFAULT_FOLDS = 5;

export function makeFolds(strata: Strata, options: FoldOptions): Fold[] {
  const { folds = DEFAULT_FOLDS, groups, timeOrder = false, seed = 0 } = options;
  const all = range(strata.values.length);
  if (typeof timeOrder !== 'boolean') throw new TypeError('timeOrder must be true or false');
  if (!Number.isInteger(seed)) throw new RangeError(`seed must be a whole number, not ${seed}`);
  if (groups !== undefined && timeOrder) {
    throw new RangeError('give groups or timeOrder, not both');
  }
  if (typeof folds !== 'number') {
    if (groups !== undefined || timeOrder) {
      throw new RangeError('groups and timeOrder need a count of folds, not fold numbers');
    }
    return fromNumbers(all, checkNumbers(folds, all.length));
  }
  if (!(Number.isInteger(folds) && folds >= 2)) {
    throw new RangeError(`folds must be a whole number from 2 up, not ${folds}`);
  }
  if (timeOrder) return inTimeOrder(all, folds);
  if (groups !== undefined) return fromNumbers(all, dealGroups(strata, groups, folds, seed));
  const order = stratifiedOrder(strata, all, folds, seed);
  checkEnough(folds, order.length, 'rows');
  // Rows of no weight are dealt apart, so that the others fall as they would without them.
  const numbers = all.map((row) => row % folds);
  order.forEach((row, at) => (numbers[row] = at % folds));
  return fromNumbers(all, numbers);
}

/** The folds over about `size` of their rows, with every class in proportion and none left out. */
export function sampleFolds(folds: Fold[], strata: Strata, size: number, seed = 0): Fold[] {
  const { values, areClasses } = strata;
  const order = stratifiedOrder(strata, range(values.length), folds.length, seed);
  const share = size / order.length;
  const isKept = new Uint8Array(values.length);
  let rank = 0;
  order.forEach((row, at) => {
    rank = areClasses && values[row] !== values[order[at - 1]] ? 0 : rank + 1;
    const isFirstOfClass = areClasses && rank < 2 * folds.length;
    if (isFirstOfClass || Math.floor((at + 1) * share) > Math.floor(at * share)) isKept[row] = 1;
  });
  const thin = (rows: Int32Array): Int32Array => {
    const kept = rows.filter((row) => isKept[row]);
    return kept.length >= 2 ? kept : rows;
  };
  return folds.map(({ train, test }) => ({ train: thin(train), test: thin(test) }));
}

/** The rows that have weight, by class or target, and shuffled among their like. */
function stratifiedOrder(strata: Strata, all: Int32Array, run: number, seed: number): Int32Array {
  const { values, areClasses, weights } = strata;
  const random = seededRandom(seed);
  const order = shuffle(
    all.filter((row) => weights?.[row] !== 0),
    random,
  );
  const place = new Int32Array(all.length);
  order.forEach((row, at) => (place[row] = at));
  order.sort((a, b) => values[a] - values[b] || place[a] - place[b]);
  if (!areClasses)
    for (let at = 0; at < order.length; at += run) shuffle(order.subarray(at, at + run), random);
  return order;
}

/** Gives each group, largest first, to the fold that has least of its classes so far. */
function dealGroups(
  { values, areClasses, weights }: Strata,
  groups: ArrayLike<string | number>,
  folds: number,
  seed: number,
): Int32Array {
  checkLength('groups', groups, values.length);
  const byKey = new Map<unknown, number[]>();
  const stratum = (row: number): number => (areClasses ? values[row] : 0);
  const totals: number[] = [];
  for (let row = 0; row < values.length; row++) {
    const key = groups[row];
    if (typeof key !== 'string' && !Number.isFinite(key)) {
      throw new TypeError(`groups must hold strings or numbers; row ${row} is ${String(key)}`);
    }
    (byKey.get(key) ?? byKey.set(key, []).get(key)!).push(row);
    totals[stratum(row)] = (totals[stratum(row)] ?? 0) + 1;
  }
  const members = [...byKey.values()];
  const counted = members.map((rows) => rows.filter((row) => weights?.[row] !== 0));
  checkEnough(folds, counted.filter((rows) => rows.length > 0).length, 'groups');
  const order = Array.from(shuffle(range(members.length), seededRandom(seed)));
  order.sort((a, b) => counted[b].length - counted[a].length);

  const shares = Array.from({ length: folds }, () => new Float64Array(totals.length));
  const sizes = new Int32Array(folds);
  const numbers = new Int32Array(values.length);
  for (const group of order) {
    const rows = counted[group];
    const crowding = shares.map((share) => rows.reduce((sum, row) => sum + share[stratum(row)], 0));
    const fold = range(folds).reduce((best, next) =>
      (crowding[next] - crowding[best] || sizes[next] - sizes[best]) < 0 ? next : best,
    );
    for (const row of rows) shares[fold][stratum(row)] += 1 / totals[stratum(row)] ** 2;
    for (const row of members[group]) numbers[row] = fold;
    sizes[fold] += rows.length;
  }
  return numbers;
}

/** Cuts the rows into one block more than there are folds, since the first has no past. */
function inTimeOrder(all: Int32Array, folds: number): Fold[] {
  const size = Math.floor(all.length / (folds + 1));
  if (size === 0) {
    throw new RangeError(
      `${folds} folds in time order need ${folds + 1} rows, but there are ${all.length}`,
    );
  }
  return Array.from({ length: folds }, (_, fold) => {
    const start = all.length - (folds - fold) * size;
    return { train: all.slice(0, start), test: all.slice(start, start + size) };
  });
}

function fromNumbers(all: Int32Array, numbers: ArrayLike<number>): Fold[] {
  return [...new Set(Array.from(numbers))]
    .filter((number) => number >= 0)
    .sort((a, b) => a - b)
    .map((number) => ({
      train: all.filter((row) => numbers[row] !== number),
      test: all.filter((row) => numbers[row] === number),
    }));
}

function checkNumbers(numbers: ArrayLike<number>, rows: number): ArrayLike<number> {
  checkLength('folds', numbers, rows);
  const list = Array.from(numbers);
  const bad = list.findIndex((number) => !(Number.isInteger(number) && number >= -1));
  if (bad >= 0) {
    throw new RangeError(
      `fold numbers must be whole numbers from -1 up; row ${bad} has ${String(list[bad])}`,
    );
  }
  if (new Set(list).size < 2) {
    throw new RangeError('every row has the same fold number, so one side of the fold is empty');
  }
  return numbers;
}

function checkLength(name: string, list: ArrayLike<unknown>, rows: number): void {
  if (typeof list !== 'object' || typeof list?.length !== 'number') {
    const count = name === 'folds' ? 'a count, or ' : '';
    throw new TypeError(`${name} must be ${count}an array with an entry for each row`);
  }
  if (list.length !== rows) {
    throw new RangeError(`${name} has ${list.length} entries, but there are ${rows} rows`);
  }
}

function checkEnough(folds: number, count: number, things: string): void {
  if (count >= folds) return;
  throw new RangeError(`${folds} folds need at least ${folds} ${things}, but there are ${count}`);
}

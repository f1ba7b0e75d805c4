import type { Label } from '../problem/labels.js';

/** Throws unless the answers pair up with the truth, row by row, and something has weight. */
export function checkAnswers(
  truth: ArrayLike<Label>,
  answers: ArrayLike<Label>,
  weights?: ArrayLike<number>,
): void {
  if (typeof truth?.length !== 'number' || typeof answers?.length !== 'number') {
    throw new TypeError('a metric takes two arrays: the true values, and the answers');
  }
  const rows = truth.length;
  if (rows === 0) throw new RangeError('a metric needs at least one row');
  if (answers.length !== rows) {
    throw new RangeError(`there are ${rows} true values, but ${answers.length} answers`);
  }
  if (!weights) return;
  if (weights.length !== rows) {
    throw new RangeError(`there are ${rows} true values, but ${weights.length} weights`);
  }
  let total = 0;
  for (let row = 0; row < rows; row++) {
    if (!(weights[row] >= 0 && weights[row] < Infinity)) {
      throw new RangeError(`weights must be finite and 0 or more; row ${row} has ${weights[row]}`);
    }
    total += weights[row];
  }
  if (total === 0) throw new RangeError('every weight is 0');
}

/** Throws unless every value is a finite number. */
export function checkFinite(name: string, values: ArrayLike<unknown>): void {
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isFinite(value)) continue;
    const Fault = typeof value === 'number' ? RangeError : TypeError;
    throw new Fault(`${name} must be finite numbers; row ${row} is ${String(value)}`);
  }
}

import type { ModelType } from '../problem/kinds.js';

/** The most classes that a target may have. */
export const MAX_CLASSES = 1000;

/** Numbers are classes when they are whole and repeat, and take at most `most` values. */
export function typeForNumbers(values: Iterable<number>, rows: number, most: number): ModelType {
  const distinct = new Set<number>();
  for (const value of values) {
    if (!Number.isInteger(value) || distinct.add(value).size > most) return 'svr';
  }
  return distinct.size <= Math.max(3, rows / 2) ? 'svc' : 'svr';
}

export function checkClassCount(count: number): void {
  if (count <= MAX_CLASSES) return;
  throw new RangeError(
    `The target has ${count} classes, past the limit of ${MAX_CLASSES}. ` +
      'If it is a quantity, set the `type` option to svr.',
  );
}

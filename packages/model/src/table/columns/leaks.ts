import type { Column } from './column.js';

const SAMPLE = 5000;

/**
 * Whether one column alone all but determines the target, as a copy of it or a consequence would.
 * `target` holds class codes, or the values of a regression.
 */
export function givesAway(column: Column, target: ArrayLike<number>, isClasses: boolean): boolean {
  if (column.kind === 'vector' || column.kind === 'item') return false;
  const values = column.kind === 'category' ? column.values.codes : column.values;
  const pairs: { x: number; y: number }[] = [];
  const stride = Math.ceil(target.length / SAMPLE);
  for (let row = 0; row < target.length; row += stride) {
    if (!Number.isNaN(values[row])) pairs.push({ x: values[row], y: target[row] });
  }
  if (pairs.length < 20) return false;
  pairs.sort((a, b) => a.x - b.x);
  const groups: number[][] = [];
  pairs.forEach(({ x, y }, at) => {
    if (x !== pairs[at - 1]?.x) groups.push([]);
    groups[groups.length - 1].push(y);
  });

  const loss = isClasses ? mistakes : squaredError;
  const baseline = loss(pairs.map(({ y }) => y));
  // A number seen once is predicted from the one before it; a category seen once cannot be.
  let left = 0;
  groups.forEach((group, at) => {
    if (group.length > 1) left += loss(group);
    else if (column.kind === 'category') left += baseline / pairs.length;
    else if (at > 0) left += loss([group[0], groups[at - 1][0]]);
  });
  return left < baseline * (isClasses ? 0.03 : 0.005);
}

function mistakes(classes: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const code of classes) counts.set(code, (counts.get(code) ?? 0) + 1);
  return classes.length - Math.max(...counts.values());
}

function squaredError(values: readonly number[]): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
}

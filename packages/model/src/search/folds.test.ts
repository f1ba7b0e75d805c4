import { expect, it } from 'vitest';
import { makeFolds, sampleFolds } from './folds.js';

const values = Array.from({ length: 103 }, (_, row) => (row < 80 ? 0 : row < 100 ? 1 : 2));
const strata = { values, areClasses: true };
const count = (rows: Int32Array, code: number) => rows.filter((row) => values[row] === code).length;

it('holds each row out once, with classes in proportion', () => {
  const folds = makeFolds(strata, {});
  expect(folds.flatMap(({ test }) => [...test]).sort((a, b) => a - b)).toEqual([...values.keys()]);
  for (const { train, test } of folds) {
    expect(new Set([...train, ...test]).size).toBe(train.length + test.length);
    expect([count(test, 0), count(test, 1), count(test, 2) <= 1]).toEqual([16, 4, true]);
  }
  expect(makeFolds(strata, {})).toEqual(folds);
  expect(makeFolds(strata, { seed: 1 })).not.toEqual(folds);
});

it('deals the other rows as if those of weight 0 were absent', () => {
  const weights = values.map((_, row) => Number(row >= 7));
  const without = makeFolds({ values: values.slice(7), areClasses: true }, {});
  makeFolds({ ...strata, weights }, {}).forEach(({ test }, at) =>
    expect(test.filter((row) => row >= 7).map((row) => row - 7)).toEqual(without[at].test),
  );
});

it('keeps a group on one side, and spreads the classes', () => {
  const groups = values.map((_, row) => `g${row >> 2}`);
  for (const { train, test } of makeFolds(strata, { groups })) {
    const held = new Set(Array.from(test, (row) => groups[row]));
    expect(train.some((row) => held.has(groups[row]))).toBe(false);
    expect([count(test, 0), count(test, 1)]).toEqual([16, 4]);
  }
});

it('always trains on rows numbered -1', () => {
  const folds = makeFolds(strata, { folds: values.map((_, row) => (row % 2 ? 7 : -1)) });
  expect(folds.map(({ train, test }) => [train.length, test.length])).toEqual([[52, 51]]);
});

it('samples within each side, and keeps rare classes', () => {
  const folds = makeFolds(strata, {});
  sampleFolds(folds, strata, 30).forEach(({ train, test }, at) => {
    expect(train.every((row) => folds[at].train.includes(row))).toBe(true);
    expect(train.length + test.length).toBeLessThan(55);
    expect(count(train, 2) + count(test, 2)).toBe(3);
  });
});

it.each([
  [{ folds: 1 }, /from 2 up/],
  [{ folds: 104 }, /104 rows, but there are 103/],
  [{ folds: [0, 1] }, /2 entries, but there are 103 rows/],
  [{ folds: values.map(() => 0) }, /same fold number/],
  [{ folds: values.map((code) => code / 2) }, /row 80 has 0.5/],
  [{ groups: values }, /5 groups, but there are 3/],
  [{ groups: values, timeOrder: true }, /not both/],
])('refuses bad folds by name', (options, message) => {
  expect(() => makeFolds(strata, options)).toThrow(message);
});

import { gram, range, rbf } from '@svm/kernels';
import { drain } from '@svm/kernels/runtime';
import { expect, test } from 'vitest';
import { exactProducts } from './exact-products.js';

const SIZE = 1500;
const X = Array.from({ length: SIZE }, (_, i) => [Math.sin(i), Math.cos(7 * i), (i % 11) / 11]);
const K = gram(rbf({ gamma: 2 }), X);

test.each([
  ['whole', 0, 0, (i) => i % 3 > 0],
  ['in parts', 1e9, 0, (i) => i % 3 > 0],
  ['in parts, in float32', 1e9, 1e-3, (i) => i % 7 > 0],
  ['in parts, mostly unweighted', 1e9, 0, (i) => i % 4 === 0 || i % 2 === 1],
  ['in parts, for a few rows', 1e9, 0, (i) => i % 100 === 1],
])('equals the plain product, %s', (name, rowBytes, allowed, isWanted) => {
  const dataRows = range(SIZE).reverse();
  const isWeighted = (i) => (name.includes('unweighted') ? i % 2 === 0 : i % 5 > 0);
  const weights = Float64Array.from(dataRows, (_, i) => (isWeighted(i) ? Math.sin(3 * i + 1) : 0));
  const wanted = range(SIZE).filter(isWanted);
  const lease = K.lease();
  const request = { dataRows, weights, wanted, allowed };
  const { rows, sums, left } = drain(exactProducts({ ...lease, rowBytes }, request));
  lease.release();

  const expected = new Float64Array(SIZE);
  K.multiply(weights.toReversed(), expected);
  expect(rows.toSorted((a, b) => a - b)).toEqual([...wanted]);
  expect(left).toBeLessThan(allowed || 1e-12);
  rows.forEach((row, k) => {
    expect(Math.abs(sums[k] - expected[dataRows[row]])).toBeLessThan(left + 1e-12);
  });
});

import { expect, it } from 'vitest';
import { dot, list } from '../test/problems.js';
import { denseOperator } from './dense-operator.js';
import { signedOperator } from './signed-operator.js';

const entry = (i, j) => (i + 1) * (j + 1) + Number(i === j);
const whole = denseOperator(list(4, (i) => list(4, (j) => entry(i, j))));
const index = [3, 1, 3];
const sign = [1, -1, -1];
const value = (i, j) => (index.includes(i) && index.includes(j) ? entry(i, j) : NaN);

it.each([
  ['by rows', whole],
  ['by the entries in the index alone', { size: 4, value }],
])('views a Gram matrix %s', (_, gram) => {
  const Q = signedOperator({ gram, index, sign });
  const rows = list(3, (i) => list(3, (j) => sign[i] * sign[j] * entry(index[i], index[j])));
  const out = new Float64Array(3);
  rows.forEach((row, i) => {
    Q.row(i, out);
    expect([...out]).toEqual(row);
    expect(Q.diagonal()[i]).toBe(row[i]);
  });
  Q.multiply([1, 2, 4], out);
  expect([...out]).toEqual(rows.map((row) => dot(row, [1, 2, 4])));
});

it('names an index outside the Gram matrix', () => {
  expect(() => signedOperator({ gram: whole, index: [4], sign: [1] }).diagonal()).toThrow(
    'index[0]',
  );
});

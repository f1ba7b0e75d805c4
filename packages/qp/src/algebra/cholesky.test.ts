import { expect, test } from 'vitest';
import { Cholesky } from './cholesky.js';
import { dot } from './vector.js';

test.each([0, 4, 9])('solves what is left once variable %i is removed', (removed) => {
  const points = Array.from({ length: 10 }, (_, i) => Math.sin(5 * i));
  const matrix = points.map((a) => Float64Array.from(points, (b) => Math.exp(-Math.abs(a - b))));
  const right = Float64Array.from(points, Math.cos);
  const cholesky = new Cholesky(10);
  Array.from(cholesky.factor(matrix, new Float64Array(10)));

  const solution = cholesky.forward(right.slice());
  cholesky.remove(removed, [solution]);
  cholesky.backward(solution);
  const isKept = (_, i) => i !== removed;
  matrix.filter(isKept).forEach((row, i) => {
    expect(dot(row.filter(isKept), solution)).toBeCloseTo(right.filter(isKept)[i], 10);
  });
});

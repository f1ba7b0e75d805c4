import { expect, it } from 'vitest';
import { checkProblem } from './check-problem.js';

const valid = {
  Q: [
    [2, 1],
    [1, 2],
  ],
  p: Float64Array.of(1, 2),
  lower: [-Infinity, 3],
  upper: [Infinity, 0],
};

it('copies no Float64Array, and lets crossed bounds through', () => {
  const checked = checkProblem(valid);
  expect(checked.p).toBe(valid.p);
  expect(checked).toMatchObject({ size: 2, lower: Float64Array.of(-Infinity, 3), equalities: [] });
});

it.each([
  [{ Q: undefined }, TypeError, 'Q must be'],
  [{ Q: [[1, 0], [0]] }, RangeError, 'Q[1] has 1 entries'],
  [
    {
      Q: [
        [1, 2],
        [3, 1],
      ],
    },
    RangeError,
    'Q[1][0] is 3 and Q[0][1] is 2',
  ],
  [{ p: [0, NaN] }, RangeError, 'p[1]'],
  [{ p: [0, '1'] }, TypeError, 'p[1]'],
  [{ lower: [Infinity, 0] }, RangeError, 'lower[0]'],
  [{ upper: undefined }, TypeError, 'upper must be'],
  [{ equalities: [{ a: [1], b: 0 }] }, RangeError, 'equalities[0].a has 1'],
  [{ equalities: [{ a: [1, 1], b: NaN }] }, RangeError, 'equalities[0].b'],
])('names the fault in %j', (change, type, message) => {
  const check = () => checkProblem({ ...valid, ...change });
  expect(check).toThrow(type);
  expect(check).toThrow(message);
});

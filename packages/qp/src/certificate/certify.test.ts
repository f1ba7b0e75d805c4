import { expect, it } from 'vitest';
import { generator, list } from '../../test/problems.js';
import { certify } from './certify.js';

/** A linear problem in the unit box, so that p is the gradient. */
const linear = (p, rows, x) => ({
  Q: p.map(() => p.map(() => 0)),
  p,
  lower: p.map(() => 0),
  upper: p.map(() => 1),
  equalities: rows.map((a) => ({ a, b: a.reduce((sum, value, i) => sum + value * x[i], 0) })),
});

it('measures the objective, the worst violation and the gap at given multipliers', () => {
  const problem = { Q: [[2]], p: [1], lower: [0], upper: [4], equalities: [{ a: [1], b: 3 }] };
  expect(certify(problem, [3], [-6])).toMatchObject({ feasible: true, objective: 12, kktGap: 2 });
  expect(certify(problem, [3])).toMatchObject({ kktGap: 0, multipliers: Float64Array.of(-7) });
  expect(certify(problem, [5])).toMatchObject({ feasible: false, infeasibility: 2 });
  expect(() => certify(problem, [3], [])).toThrow('0 entries, but there are 1');
});

it("gives the gap of LIBSVM's most violating pair", () => {
  const { normal, pick } = generator(1);
  for (let run = 0; run < 200; run++) {
    const [p, y, x] = [normal, () => pick([1, -1]), () => pick([0, 0, 0.5, 1])].map((f) =>
      list(4, f),
    );
    const scores = (side) =>
      p.flatMap((g, i) => (x[i] === (side * y[i] > 0 ? 1 : 0) ? [] : [-y[i] * g]));
    const expected = Math.max(0, Math.max(...scores(1)) - Math.min(...scores(-1)));
    expect(certify(linear(p, [y], x), x).kktGap).toBeCloseTo(expected, 12);
  }
});

it('gives the same gap when disjoint equalities are mixed and repeated', () => {
  const { normal, pick } = generator(2);
  for (let run = 0; run < 200; run++) {
    const [p, x] = [normal, () => pick([0, 0.5, 1])].map((f) => list(9, f));
    const rows = list(3, (k) => list(9, (i) => (i % 3 === k ? normal() : 0)));
    const mixed = list(4, () => list(3, normal)).map((mix) =>
      list(9, (i) => mix[i % 3] * rows[i % 3][i]),
    );
    const [plain, overlapping] = [rows, mixed].map((a) => certify(linear(p, a, x), x).kktGap);
    expect(overlapping).toBeCloseTo(plain, 8);
  }
});

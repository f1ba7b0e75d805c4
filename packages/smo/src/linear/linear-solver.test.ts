import { csr, dense, gram, linear, rbf } from '@svm/kernels';
import { drain, interleave } from '@svm/kernels/runtime';
import { certify, interiorPoint, signedOperator } from '@svm/qp';
import { describe, expect, it } from 'vitest';
import { linearSolver } from './linear-solver.js';

function generator(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Float32 rows with a noisy linear target. `stretch` changes a value after the target is set. */
function sample(n, d, { seed = 1, density = 1, noise = 0.5, stretch = Number } = {}) {
  const random = generator(seed);
  const truth = Array.from({ length: d }, () => random() - 0.5);
  const plain = Array.from({ length: n }, () =>
    truth.map(() => (random() < density ? 2 * random() - 1 : 0)),
  );
  const targets = plain.map((row) => dot(row, truth) + noise * (random() - 0.3));
  const rows = plain.map((row) => row.map((v, j) => Math.fround(stretch(v, j))));
  return { rows, targets, labels: targets.map((t) => (t > 0 ? 1 : -1)) };
}

const dot = (a, b) => a.reduce((sum, v, j) => sum + v * b[j], 0);

function sparse(rows, spacing = 1) {
  const [values, indices, indptr] = [[], [], [0]];
  for (const row of rows) {
    row.forEach((v, j) => v !== 0 && values.push(v) && indices.push(j * spacing));
    indptr.push(values.length);
  }
  return csr({ values, indices, indptr, cols: rows[0].length * spacing });
}

function pose(K, index, sign, p, C) {
  return {
    Q: signedOperator({ gram: K, index, sign }),
    p,
    lower: p.map(() => 0),
    upper: index.map((row) => (typeof C === 'function' ? C(row) : C)),
    equalities: [{ a: sign, b: 0 }],
  };
}

function classify(K, labels, C, index = labels.map((_, i) => i)) {
  const sign = index.map((row) => labels[row]);
  return pose(
    K,
    index,
    sign,
    sign.map(() => -1),
    C,
  );
}

function regress(K, targets, C) {
  const n = targets.length;
  const index = [...targets, ...targets].map((_, i) => i % n);
  const sign = index.map((_, i) => (i < n ? 1 : -1));
  return pose(
    K,
    index,
    sign,
    index.map((row, i) => 0.1 - sign[i] * targets[row]),
    C,
  );
}

/** Solves, and checks every claim of the solution from the plain rows. */
function solved(rows, problem, options = {}) {
  const solution = linearSolver().solve(problem, options);
  const { x, multipliers, known } = solution;
  const { p, upper } = problem;
  const { index, sign } = problem.Q.structure;
  const w = rows[0].map((_, j) =>
    x.reduce((sum, a, i) => sum + a * sign[i] * rows[index[i]][j], 0),
  );
  const product = index.map((row, i) => sign[i] * dot(rows[row], w));
  const slack = product.map((v, i) => Math.max(0, -v - p[i] - sign[i] * multipliers[0]));
  const primal = upper.includes(Infinity)
    ? dot(w, w) / 2 / (1 - Math.max(...slack)) ** 2
    : dot(w, w) / 2 + dot(upper, slack);
  const objective = dot(w, w) / 2 + dot(p, x);
  expect(solution.status).toBe('optimal');
  expect(x.every((a, i) => a >= 0 && a <= upper[i])).toBe(true);
  expect(Math.abs(dot(sign, x))).toBeLessThanOrEqual(
    -1e-12 *
      dot(
        x.map(() => -1),
        x,
      ),
  );
  expect(1 + objective / primal).toBeLessThanOrEqual(options.tolerance ?? 1e-3);
  expect(solution.dualityGap).toBeCloseTo(1 + objective / primal, 4);
  expect(solution.objective / objective).toBeCloseTo(1, 6);
  expect(product.every((v, i) => Math.abs(v - known.product[i]) <= known.error)).toBe(true);
  return { ...solution, w };
}

describe.each([true, false])('with simd %s', (simd) => {
  const of = (X) => gram(linear(), X, { simd });

  it.each([1, 1e6, Infinity])('finds the textbook separator at C = %s', (C) => {
    const rows = [[3, 3], [4, 3], [1, 1]]; // prettier-ignore
    const { w, x, multipliers } = solved(rows, classify(of(rows), [1, 1, -1], C));
    [0.5, 0.5, -2].forEach((v, j) => expect([...w, ...multipliers][j]).toBeCloseTo(v, 9));
    expect(x[1]).toBe(0);
  });

  it('agrees with the interior-point solver on small problems', () => {
    for (let seed = 1; seed <= 30; seed++) {
      const { rows, labels, targets } = sample(40, 1 + (seed % 7), { seed });
      const C = 10 ** ((seed % 5) - 2);
      const problem = seed % 2 ? classify(of(rows), labels, C) : regress(of(rows), targets, C);
      const ours = solved(rows, problem);
      const theirs = interiorPoint().solve(problem);
      expect(ours.objective / theirs.objective).toBeCloseTo(1, 7);
      expect(certify(problem, ours.x, ours.multipliers).kktGap).toBeCloseTo(ours.kktGap, 9);
      expect(ours.kktGap).toBeLessThan(1e-6);
      // With w = 0 the coefficients are not unique.
      if (dot(ours.w, ours.w) > 1e-12)
        expect(ours.x.map(Math.sign)).toEqual(theirs.x.map(Math.sign));
    }
  });

  describe.each([1e-4, 1, 1e4])('at C = %s', (C) => {
    const unscaled = (v, j) => v * 10 ** ((j % 5) - 1);
    it.each([
      ['narrow', 1500, 11, {}],
      ['unscaled', 1500, 11, { stretch: unscaled }],
      ['wide', 60, 150, { density: 0.1 }],
      ['wide and unscaled', 60, 150, { density: 0.1, stretch: unscaled }],
    ])('closes the gap on %s data', (_name, n, d, options) => {
      const { rows, labels, targets } = sample(n, d, options);
      for (const X of [dense(Float32Array.from(rows.flat()), n, d), sparse(rows)]) {
        solved(rows, classify(of(X), labels, C));
        solved(rows, regress(of(X), targets, C));
      }
    });
  });

  it('closes the gap on text-like rows with a few large columns', () => {
    const stretch = (v, j) => (j < 3 ? 1e4 * (v + 1) : v);
    const { rows, labels } = sample(300, 3000, { density: 0.02, stretch });
    solved(rows, classify(of(sparse(rows)), labels, 1));
  });

  it('closes the gap when most of many long rows are near the margin', () => {
    const { rows, labels } = sample(2000, 132, { noise: 8 });
    solved(rows, classify(of(rows), labels, 100));
  });

  it('leaves no variable within rounding of a bound', () => {
    for (let seed = 1; seed <= 200; seed++) {
      const { rows, targets } = sample(3 + (seed % 9), 1, { seed, noise: 5, stretch: Math.round });
      expect(solved(rows, regress(of(rows), targets, 1)).kktGap).toBeLessThan(1e-6);
    }
  });

  it('takes weights, held-out rows, a tolerance and an infeasible start', () => {
    const { rows, labels } = sample(1500, 9);
    const problem = classify(of(rows), labels, (row) => row % 4);
    const first = solved(rows, problem, { tolerance: 1e-9, start: labels.map(() => 2) });
    expect(solved(rows, problem, { start: first.x }).iterations).toBe(0);
  });

  it('solves a few rows of a very wide matrix', () => {
    const { rows, labels } = sample(600, 300, { density: 0.1 });
    solved(rows, classify(of(sparse(rows, 1e6)), labels, 1, [...labels.keys()].slice(100, 120)));
  });

  it('is not disturbed by an offset column', () => {
    const { rows, labels } = sample(300, 4);
    const moved = rows.map(([first, ...rest]) => [first + 1e7, ...rest]);
    const expected = solved(rows, classify(of(rows), labels, 1));
    for (const X of [moved, sparse(moved)]) {
      const { status, objective, multipliers } = linearSolver().solve(classify(of(X), labels, 1));
      expect(status).toBe('optimal');
      expect(objective).toBeCloseTo(expected.objective, 5);
      expect(multipliers[0] / 1e7).toBeCloseTo(-expected.w[0], 5);
    }
  });

  it.each([
    [1200, 6],
    [60, 3000],
  ])('settles a hard margin on %i × %i', (n, d) => {
    const { rows, labels } = sample(n, d, { noise: 0 });
    solved(rows, classify(of(rows), labels, Infinity));
    const clash = classify(of([...rows, rows[0]]), [...labels, -labels[0]], Infinity);
    expect(linearSolver().solve(clash).status).toBe('unbounded');
  });

  it.each([0, 5])('finds the optimum when every value is %i', (value) => {
    const rows = Array.from({ length: 7 }, () => [value, value]);
    const { objective, multipliers } = solved(rows, classify(of(rows), [1, 1, 1, 1, 1, -1, -1], 3));
    expect(objective).toBeCloseTo(-12, 9);
    expect(multipliers[0]).toBeCloseTo(1, 9);
  });
});

it('gives the same bits on any number of threads, alone or interleaved', () => {
  const { rows, labels } = sample(6000, 200);
  const [one, two] = [1, 2].map((threads) =>
    classify(gram(linear(), rows, { threads }), labels, 0.1),
  );
  const { x } = linearSolver().solve(one);
  for (const other of drain(interleave(3, 3, () => linearSolver().iterate(two)))) {
    expect(other.x).toEqual(x);
  }
});

it('stops at a time limit with a feasible point, and on an abort', () => {
  const { rows, labels } = sample(200, 5);
  const problem = classify(gram(linear(), rows), labels, 1);
  const { status, x } = linearSolver().solve(problem, {
    timeLimitMs: 0,
    start: labels.map(() => 1),
  });
  expect([status, certify(problem, x).feasible]).toEqual(['time-limit', true]);
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort(new Error('enough')) };
  expect(() => linearSolver().solve(problem, options)).toThrow('enough');
});

it('refuses other problems', () => {
  const rows = [[0], [1]];
  const problem = classify(gram(linear(), rows), [1, -1], 1);
  const solve = (changes, options) => () =>
    linearSolver().solve({ ...problem, ...changes }, options);
  expect(solve({ Q: [[1, 0], [0, 1]] })).toThrow('structure'); // prettier-ignore
  expect(solve(classify(gram(rbf(), rows), [1, -1], 1))).toThrow('linear()');
  expect(solve({ equalities: [{ a: [1, 1], b: 1 }] })).toThrow('equality');
  expect(solve({ lower: [0, -1] })).toThrow('lower[1]');
  expect(solve({}, { start: [0, NaN] })).toThrow('start');
});

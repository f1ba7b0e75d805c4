import { gram, laplacian, linear, polynomial, range, rbf, sigmoid } from '@svm/kernels';
import { drain, interleave } from '@svm/kernels/runtime';
import { certify, interiorPoint, signedOperator } from '@svm/qp';
import { describe, expect, test } from 'vitest';
import { smo } from './index.js';

const SCALE = Number(process.env.SVM_PROPERTY_SCALE ?? 1);

function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x6d2b79f5;
    return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
  };
}

function cloud(next, rows, cols, cell = () => 2 * next() - 1) {
  const X = Array.from({ length: rows }, () => Array.from({ length: cols }, cell));
  const y = X.map((x, i) =>
    i < 2 ? 2 * i - 1 : x[0] + x.at(-1) ** 2 + 0.6 * next() > 0.6 ? 1 : -1,
  );
  return { X, y };
}

const filled = (size, value) => new Float64Array(size).fill(value);
const over = (K, index, sign) => signedOperator({ gram: K, index, sign });

const formulations = {
  svc(K, y, C) {
    const n = y.length;
    const equalities = [{ a: y, b: 0 }];
    return {
      Q: over(K, range(n), y),
      p: filled(n, -1),
      lower: filled(n, 0),
      upper: filled(n, C),
      equalities,
    };
  },
  nu(K, y, C) {
    const b = 0.4 * C * Math.min(...[1, -1].map((sign) => y.filter((own) => own === sign).length));
    const equalities = [1, -1].map((sign) => ({ a: y.map((own) => +(own === sign)), b }));
    return { ...this.svc(K, y, C), p: filled(y.length, 0), equalities };
  },
  svr(K, y, C) {
    const sign = [...y.map(() => 1), ...y.map(() => -1)];
    const p = sign.map((own, i) => 0.1 - own * y[i % y.length]);
    return {
      ...this.svc(K, sign, C),
      Q: over(
        K,
        sign.map((_, i) => i % y.length),
        sign,
      ),
      p,
    };
  },
};

function expectCertified(problem, solution, tolerance = 1e-3) {
  const proof = certify(problem, solution.x, solution.multipliers);
  expect(solution.status).toBe('optimal');
  expect(proof.feasible).toBe(true);
  expect(proof.kktGap).toBeLessThanOrEqual(tolerance);
  expect(Math.abs(solution.objective - proof.objective)).toBeLessThan(
    1e-3 * (1 + Math.abs(proof.objective)),
  );
}

test('solves three points as by hand', () => {
  const problem = formulations.svc(
    gram(linear(), [
      [3, 3],
      [4, 3],
      [1, 1],
    ]),
    [1, 1, -1],
    Infinity,
  );
  const { x, multipliers } = smo().solve(problem);
  expect([...x, ...multipliers]).toEqual([0.25, 0, 0.25, -2]);
});

describe.each([true, false])('simd %s', (simd) => {
  test.each([true, false])(
    'random problems pass certify, shrinking %s',
    { timeout: 60e3 * SCALE },
    (shrinking) => {
      for (let seed = 0; seed < (simd ? 40 : 12) * SCALE; seed++) {
        const next = random(2 * seed + shrinking);
        const pick = (list) => list[Math.floor(next() * list.length)];
        const cell = pick([
          undefined,
          undefined,
          () => Math.floor(3 * next()),
          () => (next() < 0.15 ? next() : 0),
        ]);
        const { X, y } = cloud(next, pick([2, 5, 30, 120, 260, 330]), pick([1, 2, 6, 70]), cell);
        const kernel = pick([
          rbf(),
          rbf({ gamma: 1e-3 }),
          linear(),
          polynomial({ coef0: 1 }),
          laplacian(),
          sigmoid(),
        ]);
        const problem = formulations[pick(['svc', 'nu', 'svr'])](
          gram(kernel, X, { simd }),
          y,
          pick([0.01, 1, 30, 1e4]),
        );
        const tolerance = pick([1e-3, 1e-3, 1e-5]);
        expectCertified(problem, smo({ shrinking }).solve(problem, { tolerance }), tolerance);
      }
    },
  );
});

test('passes certify when most rows are the same, so that rounding errors do not cancel', () => {
  for (let seed = 0; seed < 60 * SCALE; seed++) {
    const next = random(seed);
    const { X } = cloud(next, 240, 3, () => (next() < 0.1 ? 6 * next() - 3 : 0));
    const y = X.map((_, i) => (i % 2 ? 1 : -1));
    const problem = formulations.svc(gram(rbf(), X), y, 60 + 5 * (seed % 60));
    expectCertified(problem, smo().solve(problem));
  }
});

test.each([2, 70])('a problem large enough to shrink passes certify, at width %i', (cols) => {
  const next = random(cols);
  const { X } = cloud(next, 6000, cols);
  const y = X.map(([a, b]) => (a + b * b + 0.1 * next() > 0.4 ? 1 : -1));
  const widened = X.map((row) => row.map((value, at) => (at < 2 ? value : value / 30)));
  const [roomy, tight] = [1000, 1].map((memoryMB) =>
    formulations.svc(gram(rbf({ gamma: 2 }), widened, { memoryMB }), y, 10),
  );
  const solution = smo().solve(roomy);
  expectCertified(roomy, solution);
  expect(smo().solve(tight).x).toEqual(solution.x);
});

test('solves general problems as the interior point does', () => {
  for (let seed = 0; seed < 30 * SCALE; seed++) {
    const next = random(seed);
    const { X } = cloud(next, 14, seed % 2 ? 20 : 5);
    const group = X.map(() => Math.floor(next() * 4));
    const problem = {
      Q: X.map((a) => X.map((b) => linear().evaluate(a, b))),
      p: X.map(() => 4 * next() - 2),
      lower: X.map(() => (seed % 2 && next() < 0.3 ? -Infinity : -next())),
      upper: X.map(() => next()),
      equalities: [0, 1, 2]
        .slice(seed % 4)
        .map((own) => ({ a: group.map((g) => (g === own ? 3 * next() - 1 : 0)), b: 0 })),
    };
    const solution = smo().solve(problem, { tolerance: 1e-7 });
    expectCertified(problem, solution, 1e-7);
    expect(solution.objective).toBeCloseTo(interiorPoint().solve(problem).objective, 5);
  }
});

test('gives the same bits on any threads and budget, alone or interleaved', () => {
  const { X, y } = cloud(random(1), 2500, 80);
  const solveWith = (options) => smo().iterate(formulations.svc(gram(rbf(), X, options), y, 10));
  const alone = drain(solveWith({ threads: 1 }));
  const others = [{ threads: 2 }, { threads: 3, memoryMB: 2 }, { memoryMB: 0.01 }];
  expect(drain(solveWith(others[0])).x).toEqual(alone.x);
  for (const { x } of drain(interleave(3, 3, (k) => solveWith(others[k]))))
    expect(x).toEqual(alone.x);
});

test.each([1e5, 1e8, 1e10])('reaches the optimum at C = %f', (C) => {
  const { X, y } = cloud(random(3), 400, 2);
  for (const kernel of [linear(), rbf(), polynomial({ coef0: 1, gamma: 0.5 })]) {
    const problem = formulations.svc(gram(kernel, X), y, C);
    expectCertified(problem, smo().solve(problem));
  }
});

test('ends with a true status', () => {
  const { X, y } = cloud(random(4), 600, 2);
  const problem = formulations.svc(gram(rbf(), X), y, 1);
  expect(smo().solve(formulations.svc(gram(linear(), X), y, Infinity)).status).toBe('unbounded');
  expect(smo().solve(formulations.svc(gram(rbf(), [[1], [1]]), [1, -1], Infinity)).status).toBe(
    'unbounded',
  );
  expect(smo().solve({ ...problem, equalities: [{ a: y, b: 1e4 }] }).status).toBe('infeasible');
  const indefinite = gram(sigmoid({ gamma: 1, coef0: 1 }), X);
  expect(smo().solve(formulations.svc(indefinite, y, Infinity)).status).toBe('unbounded');
  expect(smo().solve(problem, { timeLimitMs: 0 }).status).toBe('time-limit');
  expect(smo({ maxIterations: 5 }).solve(problem)).toMatchObject({
    status: 'iteration-limit',
    iterations: 5,
  });
  expect(() =>
    smo().solve({
      ...problem,
      equalities: [
        { a: y, b: 0 },
        { a: y, b: 0 },
      ],
    }),
  ).toThrow(/disjoint/);
});

test('resumes from a known product, and keeps it for variables held at zero', () => {
  const { X, y } = cloud(random(5), 500, 3);
  const whole = formulations.svc(gram(rbf({ gamma: 0.1 }), X), y, 10);
  const { x: start, known } = smo().solve(whole);
  const fold = { ...whole, upper: whole.upper.map((C, i) => (i % 5 ? C : 0)) };
  const solution = smo().solve(fold, { start, known });
  expectCertified(fold, solution);
  const product = new Float64Array(y.length);
  fold.Q.multiply(solution.x, product);
  product.forEach((value, i) =>
    expect(Math.abs(value - solution.known.product[i])).toBeLessThan(solution.known.error),
  );
});

test('steps along feasible segments, never uphill, to the same optimum', () => {
  const { X, y } = cloud(random(6), 40, 2);
  const problem = formulations.svc(gram(rbf(), X), y, 2);
  const steps = [...smo().steps(problem)];
  steps.forEach(({ pair: [i, j], before, segment, unclipped, clipped, x, objective, gap }, k) => {
    for (const [a, b] of [...segment, unclipped, clipped]) {
      expect(y[i] * a + y[j] * b).toBeCloseTo(y[i] * before[0] + y[j] * before[1], 9);
    }
    const [low, high] = segment.map(([a]) => a).sort((a, b) => a - b);
    expect(clipped[0]).toBeCloseTo(Math.min(high, Math.max(low, unclipped[0])), 9);
    expect(objective).toBeLessThan(steps[k - 1]?.objective ?? 0);
    expect(gap).toBeCloseTo(certify(problem, x).kktGap, 9);
  });
  expect(steps.at(-1).objective).toBeCloseTo(smo().solve(problem).objective, 4);
});

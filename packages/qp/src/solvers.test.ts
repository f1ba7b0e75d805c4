import { describe, expect, it } from 'vitest';
import { definiteProblem, list, svmDual } from '../test/problems.js';
import { poseForQuadprog } from '../test/quadprog.js';
import { certify, interiorPoint, projectedGradient } from './index.js';

const near = (values, digits = 7) => Array.from(values, (value) => expect.closeTo(value, digits));
const support = ({ x }) => [...x.keys()].filter((i) => x[i] > 0);
const plane = (rest) => ({
  Q: [
    [1, 0],
    [0, 1],
  ],
  p: [0, 0],
  lower: [0, 0],
  upper: [1, 1],
  ...rest,
});
const zero = [
  [0, 0],
  [0, 0],
];

describe.each([interiorPoint(), projectedGradient()])('$name', (solver) => {
  it('separates (3,3) and (4,3) from (1,1) with α = (¼, 0, ¼) and b = −2', () => {
    const { x, status, objective, multipliers } = solver.solve({
      Q: [
        [18, 21, -6],
        [21, 25, -7],
        [-6, -7, 2],
      ],
      p: [-1, -1, -1],
      lower: [0, 0, 0],
      upper: [Infinity, Infinity, Infinity],
      equalities: [{ a: [1, 1, -1], b: 0 }],
    });
    expect(status).toBe('optimal');
    expect([...x, objective, ...multipliers]).toEqual(near([0.25, 0, 0.25, -0.25, -2]));
    expect(x[1]).toBe(0);
  });

  it('agrees with quadprog', () => {
    for (let seed = 0; seed < 30; seed++) {
      const problem = definiteProblem(seed, 6 + seed, seed % 5);
      expect([...solver.solve(problem).x]).toEqual(near(poseForQuadprog(problem)()));
    }
  });

  it('solves problems with nothing to move', () => {
    expect(solver.solve({ Q: [], p: [], lower: [], upper: [] }).status).toBe('optimal');
    const held = plane({ lower: [1, 2], upper: [1, 2], equalities: [{ a: [0.1, 0.1], b: 0.3 }] });
    expect(solver.solve(held)).toMatchObject({ status: 'optimal', objective: 2.5 });
  });

  it.each([
    ['crossed bounds', { lower: [0, 2] }],
    ['an equality beyond the box', { equalities: [{ a: [1, 1], b: 2.000001 }] }],
    ['an empty equality', { equalities: [{ a: [0, 0], b: 1 }] }],
    ['contradictory equalities', { equalities: [1, 2].map((k) => ({ a: [k, k], b: 1 })) }],
  ])('finds %s infeasible', (_, rest) => {
    expect(solver.solve(plane(rest)).status).toBe('infeasible');
  });

  it.each([1e9, 1e20, 1e300, Number.MAX_VALUE])('is not upset by idle bounds of %d', (far) => {
    const Q = [
      [1, 1],
      [1, 1],
    ];
    const solution = solver.solve({ Q, p: [-0.3, -0.3], lower: [-far, 0], upper: [far, far] });
    expect(solution).toMatchObject({ status: 'optimal', objective: expect.closeTo(-0.045, 9) });
  });

  it('takes the middle multiplier when an equality has no free variable', () => {
    const problem = plane({ Q: zero, p: [1, 5], equalities: [{ a: [1, 1], b: 1 }] });
    const { x, multipliers } = solver.solve(problem);
    expect([...x]).toEqual([1, 0]);
    expect(multipliers[0]).toBeCloseTo(-3, 9);
  });

  it('puts a variable on a bound whose multiplier is zero', () => {
    expect([...solver.solve(plane({ p: [0, -1] })).x]).toEqual([0, 1]);
  });

  it.each([
    { kernel: 'linear' },
    { kernel: 'polynomial', width: 2 },
    { kernel: 'rbf', duplicates: 0.3 },
  ])('finds a hard margin unbounded on inseparable data: %o', (settings) => {
    const problem = svmDual(1, { size: 80, C: Infinity, separation: 0.2, ...settings });
    expect(solver.solve(problem).status).toBe('unbounded');
  });

  it('reaches the optimum at C = 1e10, and stalls below what float64 can confirm', () => {
    const problem = svmDual(1, { size: 60, kernel: 'linear', C: 1e10 });
    const { status, x } = solver.solve(problem, { tolerance: 1e-3 });
    expect(status).toBe('optimal');
    expect(certify(problem, x).kktGap).toBeLessThan(1e-3);
    const strict = solver.solve(problem, { tolerance: 1e-12 });
    expect(strict.status).toBe('stalled');
    expect(strict.kktGap).toBeLessThan(1e-3);
  });

  it('ends an indefinite problem at a stationary point, and says so', () => {
    const problem = svmDual(1, { size: 60, kernel: 'sigmoid' });
    const solution = solver.solve(problem);
    expect(solution).toMatchObject({ status: 'optimal', negativeCurvature: true });
    expect(certify(problem, solution.x).kktGap).toBeLessThan(1e-6);
  });

  it('gains from a warm start, and leaves it unchanged', () => {
    const problem = svmDual(2, { size: 80, C: 10 });
    const cold = solver.solve(problem);
    const start = cold.x.slice();
    const warm = solver.solve(problem, { start });
    expect(warm.status).toBe('optimal');
    expect(warm.iterations).toBeLessThan(cold.iterations / 2);
    expect(start).toEqual(cold.x);
  });

  it('returns a feasible point at the time limit', () => {
    const problem = svmDual(3, { size: 40, type: 'nu-svc' });
    const { status, x } = solver.solve(problem, { timeLimitMs: 0 });
    expect(status).toBe('time-limit');
    expect(certify(problem, x).feasible).toBe(true);
  });

  it('reports progress, and throws the reason of an abort', () => {
    const controller = new AbortController();
    const onProgress = ({ gap }) => controller.abort(new Error(`stopped: ${gap > 0}`));
    const options = { signal: controller.signal, onProgress };
    expect(() => solver.solve(svmDual(3, { size: 40 }), options)).toThrow('stopped: true');
  });

  it('gives the same bits when solves are interleaved', () => {
    const problems = [4, 5].map((seed) => svmDual(seed, { size: 150, C: 100 }));
    const runs = problems.map((problem) => solver.iterate(problem));
    let steps = runs.map((run) => run.next());
    while (steps.some(({ done }) => !done)) {
      steps = steps.map((step, k) => (step.done ? step : runs[k].next()));
    }
    expect(steps.map(({ value }) => value)).toEqual(problems.map((one) => solver.solve(one)));
  });

  it('names a bad start, and an operator that gives NaN', () => {
    expect(() => solver.solve(plane({}), { start: [0, NaN] })).toThrow('start[1]');
    const fill = (_, out) => out.fill(NaN);
    const Q = { size: 2, diagonal: () => Float64Array.of(1, 1), row: fill, multiply: fill };
    expect(() => solver.solve(plane({ Q }))).toThrow('Q gave NaN');
  });
});

it.each(['svc', 'nu-svc', 'svr', 'one'])('finds the true %s support at tolerance 1e-3', (type) => {
  for (let seed = 0; seed < 5; seed++) {
    const problem = svmDual(seed, { size: 60, type, C: 10, heldOut: 0.2 });
    const exact = support(interiorPoint().solve(problem, { tolerance: 1e-11 }));
    for (const solver of [interiorPoint(), projectedGradient()]) {
      expect(support(solver.solve(problem, { tolerance: 1e-3 }))).toEqual(exact);
    }
  }
});

it('leaves a problem too large for interiorPoint to projectedGradient, which reads no row', () => {
  const size = 50_000;
  const Q = {
    size,
    diagonal: () => new Float64Array(size).fill(1),
    row: () => expect.unreachable(),
    multiply: (x, out) => out.set(x),
  };
  const p = list(size, Math.sin);
  const problem = { Q, p, lower: list(size, () => 0), upper: list(size, () => 0.5) };
  expect(() => interiorPoint().solve(problem)).toThrow(/at most 5000 .* has 50000/);
  const { x } = projectedGradient().solve(problem);
  expect(x.every((value, i) => Math.abs(value - Math.min(0.5, Math.max(0, -p[i]))) < 1e-9)).toBe(
    true,
  );
});

import { readFileSync } from 'node:fs';
import { builtin, linear, rbf } from '@svm/kernels';
import { interiorPoint, projectedGradient } from '@svm/qp';
import { linearSolver, smo } from '@svm/smo';
import { describe, expect, test } from 'vitest';
import { blobs, expectClose, fitAny, NAMES } from '../../test/data.js';
import { nuSvc, nuSvr, svc, svr } from '../index.js';

const fixture = JSON.parse(
  readFileSync(new URL('../../test/fixtures/sklearn.json', import.meta.url), 'utf8'),
);

test.each(fixture.cases)(
  'matches scikit-learn: $estimator on $y, $kernel, weighted $weighted',
  ({ estimator, options, y, kernel, params, weighted, decisions }) => {
    const model = fitAny(
      estimator,
      { ...options, kernel: builtin(kernel, params), tolerance: 1e-8 },
      { X: fixture.X, y: fixture[y], target: fixture.target },
      { sampleWeight: weighted ? fixture.weights : undefined },
    );
    expect(model.report.status).toBe('optimal');
    // The reference keeps its kernel values in float32.
    expectClose(model.decisionFunction(fixture.queries), decisions, 5e-4);
  },
);

describe('the problem solved by hand', () => {
  const X = [
    [3, 3],
    [4, 3],
    [1, 1],
  ];
  const y = [1, 1, -1];
  test.each([linearSolver(), smo(), interiorPoint(), projectedGradient()])('$name', (solver) => {
    const model = svc({ kernel: linear(), C: Infinity, solver, tolerance: 1e-9 }).fit(X, y);
    const [{ classes, support, coef, weights, bias, margin }] = model.machines;
    expect([classes, [...support]]).toEqual([
      [-1, 1],
      [0, 2],
    ]);
    expectClose(
      [...coef, ...weights, bias, margin],
      [0.25, -0.25, 0.5, 0.5, -2, 2 * Math.SQRT2],
      1e-6,
    );
    expectClose([model.report.primalObjective, model.report.dualObjective], [0.25, 0.25], 1e-6);
    const rows = model.diagnose(X, y);
    expect(rows.map(({ kkt }) => kkt)).toEqual(['free', 'zero', 'free']);
    expectClose(
      rows.map(({ alpha }) => alpha),
      [0.25, 0, 0.25],
      1e-6,
    );
    expectClose(
      rows.map((row) => row.geometricMargin / Math.SQRT2),
      [1, 1.5, 1],
      1e-6,
    );
  });
});

describe.each(NAMES)('%s', (name) => {
  const data = blobs(60, { classes: 3, apart: 2 });
  const options = { kernel: rbf({ gamma: 0.4 }), tolerance: 1e-8 };

  test('is the same model from every solver', () => {
    const bare = {
      name: 'bare',
      solve: (problem) => ({ x: [...interiorPoint().solve(problem).x], status: 'optimal' }),
    };
    const expected = fitAny(name, options, data);
    for (const solver of [interiorPoint(), projectedGradient(), bare]) {
      const model = fitAny(name, { ...options, solver }, data);
      expect(model.report).toMatchObject({ status: 'optimal', solver: solver.name });
      expect(model.machines.map((each) => each.support)).toEqual(
        expected.machines.map((each) => each.support),
      );
      expectClose(model.decisionFunction(data.X), expected.decisionFunction(data.X), 1e-5);
    }
  });

  test.each([true, false])('meets the KKT conditions in float64, simd %s', (simd) => {
    const large = blobs(700, { seed: 3 });
    const model = fitAny(name, { simd }, large);
    const y = name.endsWith('vr') ? large.target : large.y;
    expect(model.report.path.simd).toBe(simd);
    expect(Math.max(...model.diagnose(large.X, y).map((row) => row.violation))).toBeLessThan(2e-3);
    expect(model.report.dualityGap).toBeLessThan(2e-3);
  });

  test('has decision values that follow from its public fields', () => {
    const two = blobs(50);
    const model = fitAny(name, {}, two);
    const [{ support, coef, bias }] = model.machines;
    const byHand = two.X.map((x) =>
      coef.reduce((sum, c, j) => sum + c * model.kernel.evaluate(two.X[support[j]], x), bias),
    );
    expectClose(model.decisionFunction(two.X), byHand, 1e-10);
  });
});

test('the primal objective is ½‖w‖² + C Σ ξ', () => {
  const { X, y } = blobs(80, { apart: 1 });
  const model = svc({ C: 3 }).fit(X, y);
  const slack = model.diagnose(X, y).reduce((sum, row) => sum + row.slack, 0);
  expect(model.report.primalObjective).toBeCloseTo(
    2 / model.machines[0].margin ** 2 + 3 * slack,
    3,
  );
});

test('each nu formulation equals its C counterpart', () => {
  const { X, y, target } = blobs(80, { apart: 1 });
  const tolerance = 1e-8;
  const classifier = nuSvc({ nu: 0.45, tolerance }).fit(X, y);
  const C = Math.max(...classifier.machines[0].coef);
  expectClose(
    svc({ C, tolerance }).fit(X, y).decisionFunction(X),
    classifier.decisionFunction(X),
    1e-5,
  );
  const regressor = nuSvr({ C: 2, tolerance }).fit(X, target);
  const [{ epsilon }] = regressor.machines;
  expectClose(
    svr({ C: 2, epsilon, tolerance }).fit(X, target).predict(X),
    regressor.predict(X),
    1e-5,
  );
});

test('a one-vs-rest machine is the binary model of its class', () => {
  const { X, y } = blobs(60, { classes: 3 });
  const model = svc({ multiclass: 'ovr' }).fit(X, y);
  expect(model.machines.map(({ classes }) => classes)).toEqual([
    [null, 0],
    [null, 1],
    [null, 2],
  ]);
  const alone = svc().fit(
    X,
    y.map((label) => label === 1),
  );
  expectClose(
    model.decisionFunction(X).map((scores) => scores[1]),
    alone.decisionFunction(X),
    1e-9,
  );
});

import { defineKernel, linear, polynomial, rbf, sigmoid } from '@svm/kernels';
import { describe, expect, test } from 'vitest';
import { blobs, expectClose, fitAny, NAMES, reopen, single, sparse } from '../../test/data.js';
import { nuSvc, oneClass, svc } from '../index.js';

const warningsOf = (model) => model.report.warnings.join(' ');

describe.each(NAMES)('%s', (name) => {
  const data = blobs(300);

  test.each([1e6, 1.7e9])('does not change when a column is shifted by %d', (shift) => {
    const X = data.X.map(([first, ...rest]) => [first + shift, ...rest]);
    const [plain, shifted] = [fitAny(name, {}, data), fitAny(name, {}, { ...data, X })];
    expect(shifted.kernel.params.gamma).toBeCloseTo(plain.kernel.params.gamma, 6);
    expectClose(shifted.decisionFunction(X), plain.decisionFunction(data.X), 5e-3);
  });

  test('does not depend on row order, sparsity or precision', () => {
    const expected = fitAny(name, {}, data).decisionFunction(data.X);
    const reversed = {
      X: data.X.toReversed(),
      y: data.y.toReversed(),
      target: data.target.toReversed(),
    };
    for (const other of [
      reversed,
      { ...data, X: sparse(data.X) },
      { ...data, X: single(data.X) },
    ]) {
      expectClose(fitAny(name, {}, other).decisionFunction(data.X), expected, 5e-3);
    }
  });

  test.each([rbf(), linear(), polynomial()])(
    'is finite on degenerate rows with $name',
    (kernel) => {
      const { X, y, target } = blobs(12);
      const sets = [
        {
          X: [...X, ...X],
          y: [...y, ...y.map((label) => 1 - label)],
          target: [...target, ...target.map((t) => -t)],
        },
        { X: X.map(() => [2, 2, 2]), y, target },
        { X: X.map(() => [0, 0, 0]), y, target: y.map(() => 4) },
        { X: X.map((row) => [...row, 7]), y, target },
      ];
      for (const set of sets) {
        for (const standardize of [false, true]) {
          const model = fitAny(name, { kernel, standardize }, set);
          expect(model.report.status).toBe('optimal');
          expect(model.decisionFunction(set.X).every((value) => Math.abs(value) < 1e9)).toBe(true);
          expect(reopen(model).predict(set.X)).toEqual(model.predict(set.X));
        }
      }
    },
  );

  test.each([false, true])('counts a weight of k as k copies, standardize %s', (standardize) => {
    const small = blobs(45, { classes: 3, apart: 2 });
    const sampleWeight = small.y.map((_, row) => row % 4);
    const rows = sampleWeight.flatMap((weight, row) => Array(weight).fill(row));
    const copies = Object.fromEntries(
      Object.entries(small).map(([key, list]) => [key, rows.map((row) => list[row])]),
    );
    const options = {
      standardize,
      tolerance: 1e-8,
      ...(name.endsWith('vc') && { classWeight: 'balanced' }),
    };
    const weighted = fitAny(name, options, small, { sampleWeight });
    expectClose(
      weighted.decisionFunction(small.X),
      fitAny(name, options, copies).decisionFunction(small.X),
      1e-5,
    );
    expect(
      weighted.machines.every(({ support }) => support.every((row) => sampleWeight[row] > 0)),
    ).toBe(true);
    const answers = name.endsWith('vr') ? small.target : small.y;
    expect(
      Math.max(...weighted.diagnose(small.X, answers).map((row) => row.violation)),
    ).toBeLessThan(1e-6);
  });

  test.each([rbf(), linear(), polynomial({ coef0: 1 })])(
    'standardises sparse and dense rows alike with $name',
    (kernel) => {
      const small = blobs(60);
      const X = small.X.map((row) =>
        row.map((value, column) => Math.max(0, value) * 100 ** column),
      );
      const options = { kernel, standardize: true, tolerance: 1e-8 };
      const models = [X, sparse(X)].map((rows) => fitAny(name, options, { ...small, X: rows }));
      for (const model of models) {
        expectClose(model.decisionFunction(sparse(X)), models[0].decisionFunction(X), 1e-4);
        expectClose(model.decisionFunction(X), models[0].decisionFunction(X), 1e-4);
      }
    },
  );
});

test.each([1e5, 1e7, 1e10])('C = %d ends at the optimum, or says that it did not', (C) => {
  const { X, y } = blobs(120, { apart: 1 });
  const unscaled = X.map((row) => row.map((value) => 50 + 30 * value));
  for (const [kernel, rows] of [
    [rbf(), X],
    [linear(), X],
    [polynomial({ gamma: 1, degree: 2 }), unscaled],
  ]) {
    const model = svc({ kernel, C }).fit(rows, y);
    expect(model.score(rows, y)).toBeGreaterThan(0.75);
    if (model.report.status !== 'optimal') expect(warningsOf(model)).toContain(model.report.status);
    else if (kernel.name === 'linear') expect(model.report.dualityGap).toBeLessThan(1e-3);
    else
      expect(Math.max(...model.diagnose(rows, y).map((row) => row.violation))).toBeLessThan(2e-3);
  }
});

test.each([true, false])(
  'a C past what float64 resolves gives the model of a large one (simd %s)',
  (simd) => {
    for (let seed = 1; seed <= 5; seed++) {
      const { X, y } = blobs(150, { apart: 1, seed });
      const unscaled = X.map((row) => row.map((value) => 50 + 30 * value));
      const kernel = polynomial({ gamma: 1, degree: 2 });
      const [large, absurd] = [100, 1e10].map((C) => svc({ kernel, C, simd }).fit(unscaled, y));
      expect([large.report.status, absurd.report.status]).toEqual(['optimal', 'stalled']);
      expectClose(absurd.decisionFunction(unscaled), large.decisionFunction(unscaled), 0.5);
    }
  },
);

test('one huge row under a polynomial kernel leaves the others their model', () => {
  const { X, y } = blobs(300, { apart: 1.5 });
  const estimator = svc({ kernel: polynomial({ gamma: 0.3, coef0: 1 }) });
  const spoilt = estimator.fit([[0, 1e4, 0], ...X], [0, ...y]);
  expect(spoilt.score(X, y)).toBeGreaterThan(estimator.fit(X, y).score(X, y) - 0.02);
});

test('a hard margin that does not exist is an error', () => {
  const { X, y } = blobs(400, { apart: 0.5 });
  const message = /classes 0 and 1 cannot be separated.*finite C/;
  expect(() => svc({ C: Infinity, kernel: linear() }).fit(X, y)).toThrow(message);
  expect(() => svc({ C: Infinity, kernel: polynomial({ degree: 2 }) }).fit(X, y)).toThrow(message);
  expect(() => svc({ C: Infinity }).fit([...X.slice(0, 20), X[0]], [...y.slice(0, 20), 1])).toThrow(
    message,
  );
});

test('nu-SVC without a margin says so', () => {
  const { X, y } = blobs(100, { apart: 0.2 });
  const model = nuSvc({ kernel: linear(), nu: 0.1 }).fit(X, y);
  expect(model.report.status).toBe('optimal');
  expect(warningsOf(model)).toContain('Raise nu');
});

test.each([1e-8, 1e4])('the nu formulations do not feel a kernel scaled by %d²', (factor) => {
  const data = blobs(200);
  const X = data.X.map((row) => row.map((value) => value + 4));
  const scaled = X.map((row) => row.map((value) => value * factor));
  for (const name of ['nuSvc', 'oneClass']) {
    const [plain, other] = [X, scaled].map((rows) =>
      fitAny(name, { kernel: linear() }, { ...data, X: rows }),
    );
    expect(other.report.status).toBe('optimal');
    expect(other.score(scaled, plain.predict(X))).toBeGreaterThan(0.98);
  }
});

describe('one-class', () => {
  test.each([1e-5, 0.01, 0.1, 0.5, 1])('with nu %d rejects at most nu · n training rows', (nu) => {
    for (const [rows, kernel] of [
      [200, rbf()],
      [200, rbf({ gamma: 30 })],
      [200, linear()],
      [1500, rbf({ gamma: 2 })],
    ]) {
      const { X } = blobs(rows);
      const model = oneClass({ nu, kernel }).fit(X);
      const predictions = model.predict(X);
      expect(model.report.status).toBe('optimal');
      expect(predictions.filter((label) => label === -1).length).toBeLessThanOrEqual(nu * rows);
      expect(
        model.diagnose(X).every(({ kkt, row }) => kkt === 'bound' || predictions[row] === 1),
      ).toBe(true);
      if (kernel.name === 'rbf') expect(model.predictOne([30, 30, 30])).toBe(-1);
    }
  });
});

describe.each(['svr', 'nuSvr'])('%s', (name) => {
  test.each([
    [0.025, 0.008],
    [2e5, 5e4],
    [2e5, 1],
  ])('fits targets of %d ± %d by default', (mean, spread) => {
    const data = blobs(150);
    const target = data.target.map((value) => mean + spread * value);
    for (const kernel of [rbf(), linear()]) {
      const model = fitAny(name, { kernel }, { ...data, target });
      expect(model.report).toMatchObject({ status: 'optimal', warnings: [] });
      expect(model.score(data.X, target)).toBeCloseTo(
        fitAny(name, { kernel }, data).score(data.X, data.target),
        2,
      );
    }
  });
});

describe('the report', () => {
  const { X, y, target } = blobs(100);
  const warnings = (options, rows = X, labels = y) => warningsOf(svc(options).fit(rows, labels));

  test('is silent about a sound model', () => expect(warnings({})).toBe(''));

  test('names a saturated or indefinite kernel', () => {
    expect(
      warnings(
        { kernel: sigmoid() },
        X.map((row) => row.map((value) => value + 5)),
      ),
    ).toContain('saturated');
    const distance = defineKernel('distance', (a, b) => Math.abs(a[0] - b[0]));
    expect(warnings({ kernel: distance })).toContain('negative curvature');
  });

  test('explains a useless model', () => {
    expect(warnings({ kernel: rbf({ gamma: 1e4 }) })).toContain('Every row is a support vector');
    expect(
      warnings(
        { C: 1e-4 },
        X,
        y.map((_, row) => row % 5 === 0),
      ),
    ).toContain('constant');
    expect(warningsOf(fitAny('svr', { epsilon: 50 }, { X, target }))).toContain('constant');
    const lopsided = X.map(([a, b, c]) => [a, b, 1000 * c]);
    expect(warnings({}, lopsided)).toContain('column 2 drowns');
    expect(warnings({ standardize: true }, lopsided)).toBe('');
  });
});

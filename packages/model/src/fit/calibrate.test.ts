import { linear } from '@svm/kernels';
import { expect, test } from 'vitest';
import { blobs, expectClose, fitAny, normals } from '../../test/data.js';
import { couple, logistic } from '../fitted/probability.js';
import { svc } from '../index.js';

const argmax = (values) => values.indexOf(Math.max(...values));

test.each([
  ['svc', 2, {}],
  ['svc', 4, {}],
  ['svc', 4, { multiclass: 'ovr' }],
  ['svc', 3, { kernel: linear() }],
  ['nuSvc', 3, { nu: 0.7 }],
])('%s on %i classes %o predicts its most probable class', (name, classes, options) => {
  const data = blobs(160, { classes });
  const model = fitAny(name, { ...options, probability: true }, data);
  const fresh = blobs(600, { classes, seed: 9 });
  const probabilities = model.predictProba(fresh.X);
  expect(model.predict(fresh.X)).toEqual(probabilities.map(argmax));
  expectClose(
    probabilities.map((row) => row.reduce((a, b) => a + b)),
    fresh.y.map(() => 1),
    1e-12,
  );
  expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(
    fitAny(name, options, data).score(fresh.X, fresh.y) - 0.03,
  );
});

test('probabilities are near the true ones, even when the machine overfits', () => {
  const { X, y } = blobs(1500, { apart: 0.8, cols: 2 });
  const fresh = blobs(300, { apart: 0.8, cols: 2, seed: 5 }).X;
  const found = svc({ kernel: linear(), probability: true }).fit(X, y).predictProba(fresh);
  expectClose(
    found.map(([p]) => p),
    fresh.map(([x]) => logistic(1.6 * x)),
    0.08,
  );

  const normal = normals(2);
  const noise = blobs(200, { apart: 0, cols: 30 });
  const memorised = svc({ C: 100, probability: true }).fit(
    noise.X,
    noise.X.map(() => normal() > 0),
  );
  expect(Math.max(...memorised.predictProba(noise.X).flat())).toBeLessThan(0.8);
});

test('balanced weights keep their recall through calibration', () => {
  const all = blobs(2000, { apart: 0.9 });
  const kept = all.y.flatMap((label, row) => (label === 0 || row < 106 ? [row] : []));
  const [X, y] = [kept.map((row) => all.X[row]), kept.map((row) => all.y[row])];
  const positives = all.X.filter((_, row) => all.y[row] === 1 && row >= 106);
  const recall = (probability) =>
    svc({ classWeight: 'balanced', probability })
      .fit(X, y)
      .score(
        positives,
        positives.map(() => 1),
      );
  expect(recall(true)).toBeGreaterThan(Math.max(0.65, recall(false) - 0.05));
});

test.each([2, 3, 5, 18])('%i separable rows are never calibrated backwards', (rows) => {
  for (let seed = 0; seed < 25; seed++) {
    const { X, y } = blobs(rows, { apart: 6, seed });
    for (const C of rows % 2 === 0 ? [0.001, 1] : [10]) {
      const model = svc({ C, probability: true, seed }).fit(X, y);
      expect(model.machines[0].calibration.slope).toBeGreaterThan(0);
      expect(
        model
          .predictProba(X)
          .flat()
          .every((p) => p > 0 && p < 1),
      ).toBe(true);
      expect(model.predict(X)).toEqual(y);
    }
  }
});

test('coupling recovers the probabilities that the pairs came from', () => {
  const truth = [0.5, 0.05, 0.3, 0.15];
  const pairwise = Float64Array.from(truth.flatMap((p) => truth.map((q) => p / (p + q))));
  const found = new Float64Array(4);
  couple(pairwise, [0, 1, 2, 3], found);
  expectClose(found, truth, 2e-3);
});

test('an uncalibrated model says how to get probabilities', () => {
  const { X, y } = blobs(10);
  expect(() => svc().fit(X, y).predictProba(X)).toThrow('probability: true');
});

import {
  csr,
  defineKernel,
  dense,
  laplacian,
  linear,
  normalize,
  precomputed,
  rbf,
  sum,
} from '@svm/kernels';
import { describe, expect, test } from 'vitest';
import { blobs, expectClose, fitAny, NAMES, reopen, sparse } from '../../test/data.js';
import { fromParts, svc, toParts } from '../index.js';

describe('a tied vote', () => {
  // b beats a, a beats c and c beats b.
  const parts = {
    type: 'svc',
    kernel: linear(),
    vectors: dense([1], 1, 1),
    classes: ['a', 'b', 'c'],
    machines: [0.1, -0.2, 0.9].map((value) => ({ support: [0], coef: [value], bias: 0 })),
  };

  test('goes to the larger sum of decision values', () => {
    const model = fromParts(parts);
    expect(model.predictOne([1])).toBe('c');
    expectClose(
      model.decisionFunction([[1]]),
      [0.1, -0.8, 0.7].map((s) => 1 + s / (3 * (Math.abs(s) + 1))),
      1e-12,
    );
  });

  test("keeps an imported model's rule", () => {
    const model = reopen(fromParts({ ...parts, tieOrder: ['b', 'c', 'a'] }));
    expect(model.predict([[1], [0]])).toEqual(['b', 'a']);
  });
});

test.each([
  [rbf(), 3],
  [linear(), 3],
  [linear(), 6],
  [sum(laplacian(), normalize(linear())), 3],
])('a row has one answer alone, in a batch and sparse: %#', (kernel, classes) => {
  const { X, y } = blobs(600, { classes, cols: 6 });
  const model = svc({ kernel, multiclass: classes === 3 ? 'ovr' : 'ovo' }).fit(X, y);
  const batch = model.decisionFunction(X);
  expectClose(model.decisionFunction(sparse(X)), batch, 1e-4);
  expectClose(
    X.slice(0, 30).map((row) => model.decisionFunction([row])[0]),
    batch.slice(0, 30),
    1e-4,
  );
  expect(X.slice(0, 30).map((row) => model.predictOne(row))).toEqual(model.predict(X.slice(0, 30)));
  expect(model.predict([])).toEqual([]);
});

test('a long batch is cut up without a trace', () => {
  const { X, y } = blobs(1500, { classes: 75, apart: 30 });
  const model = svc().fit(X, y);
  const halves = [X.slice(0, 700), X.slice(700, 1400), X.slice(1400)].flatMap((rows) =>
    model.predict(rows),
  );
  expect(model.predict(X)).toEqual(halves);
  expect(model.predict(sparse(X))).toEqual(halves);
});

test.each([rbf(), linear(), defineKernel('dot', linear().evaluate)])(
  'owns its data with $name',
  (kernel) => {
    const { X, y } = blobs(40);
    const model = svc({ kernel }).fit(X, y);
    const probe = blobs(5, { seed: 2 }).X;
    const before = model.decisionFunction(probe);
    X.forEach((row) => row.fill(0));
    model.machines[0].coef.fill(0);
    expect(model.decisionFunction(probe)).toEqual(before);
  },
);

describe('a linear model', () => {
  test('is its weights, and is saved without rows', () => {
    const { X, y } = blobs(2000, { apart: 0.5 });
    const model = svc({ kernel: linear() }).fit(X, y);
    const [{ weights, support, coef, bias }] = model.machines;
    expectClose(
      weights,
      [0, 1, 2].map((at) => coef.reduce((w, c, j) => w + c * X[support[j]][at], 0)),
      1e-9,
    );
    expectClose(
      model.decisionFunction(X),
      X.map((row) => row.reduce((f, x, at) => f + x * weights[at], bias)),
      1e-12,
    );
    expect(JSON.stringify(model).length).toBeLessThan(1000);
    const loaded = reopen(model);
    expect(loaded.machines[0]).toMatchObject({ weights, bias, margin: model.machines[0].margin });
    expect(loaded.diagnose(X, y).map((row) => row.slack)).toEqual(
      model.diagnose(X, y).map((row) => row.slack),
    );
  });

  test('stays small over a billion columns', () => {
    const { X, y } = blobs(60, { classes: 3 });
    const narrow = sparse(X);
    const wide = csr({
      ...narrow,
      indices: narrow.indices.map((column) => column * 4e8),
      cols: 1e9,
    });
    const estimator = svc({ kernel: linear(), tolerance: 1e-9 });
    const model = estimator.fit(wide, y);
    expect(JSON.stringify(model).length).toBeLessThan(1500);
    expectClose(
      reopen(model).decisionFunction(wide),
      estimator.fit(X, y).decisionFunction(X),
      1e-4,
    );
  });
});

describe.each(NAMES)('%s', (name) => {
  const data = blobs(45, { classes: 3, apart: 2 });
  const queries = blobs(7, { seed: 4 }).X;
  const kernel = rbf({ gamma: 0.3 });
  const fit = (options, X = data.X) =>
    fitAny(name, { tolerance: 1e-8, ...options }, { ...data, X });

  test('is the same with a custom or precomputed kernel', () => {
    const expected = fit({ kernel }).decisionFunction(queries);
    const custom = defineKernel('bell', (a, b) => kernel.evaluate(a.at, b.at));
    const wrap = (rows) => rows.map((at) => ({ at }));
    const fromItems = reopen(fit({ kernel: custom }, wrap(data.X)), { kernels: [custom] });
    expectClose(fromItems.decisionFunction(wrap(queries)), expected, 1e-6);
    const against = (rows) => rows.map((a) => data.X.map((b) => kernel.evaluate(a, b)));
    const fromMatrix = reopen(fit({ kernel: precomputed() }, against(data.X)));
    expectClose(fromMatrix.decisionFunction(against(queries)), expected, 1e-6);
  });

  test('can be taken apart and put together', () => {
    const model = fit({ kernel, standardize: true });
    const rebuilt = fromParts(toParts(model));
    expect(rebuilt.decisionFunction(queries)).toEqual(model.decisionFunction(queries));
    const margins = ({ machines }) => machines.map(({ margin }) => margin ?? 0);
    expectClose(margins(rebuilt), margins(model), 1e-6);
  });
});

test('prediction calls a custom kernel once for each distinct support vector', () => {
  const { X, y } = blobs(90, { classes: 3, apart: 3 });
  let calls = 0;
  const counted = defineKernel('counted', (a, b) => (calls++, linear().evaluate(a, b)));
  const model = svc({ kernel: counted }).fit(X, y);
  calls = 0;
  model.predictOne(X[0]);
  expect(calls).toBe(new Set(model.machines.flatMap(({ support }) => [...support])).size);
});

test.each([
  [2, 'ovo'],
  [4, 'ovo'],
  [4, 'ovr'],
])(
  'labels follow the decision values right up to a boundary: %i classes, %s',
  (classes, multiclass) => {
    // Wide rows and a large C make 16-bit products too rough for decision values.
    const { X, y } = blobs(1200, { classes, cols: 96, apart: 0.5 });
    const model = svc({ kernel: rbf({ gamma: 0.002 }), C: 100, multiclass }).fit(X, y);
    const labelsOf = (rows) =>
      model
        .decisionFunction(rows)
        .map((f) => (classes === 2 ? +(f > 0) : f.indexOf(Math.max(...f))));
    const blend = (row, share) =>
      X[row].map((value, at) => value + share * (X[row + 1][at] - value));
    const shares = new Array(60).fill(0);
    for (let step = 0.5; step > 1e-4; step /= 2) {
      const labels = labelsOf(shares.map((share, row) => blend(row, share + step)));
      labels.forEach((label, row) => (shares[row] += label === y[row] ? step : 0));
    }
    const rows = [...X.slice(0, 100), ...shares.map((share, row) => blend(row, share))];
    expect(model.predict(rows)).toEqual(labelsOf(rows));
  },
);

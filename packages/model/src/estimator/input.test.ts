import { precomputed } from '@svm/kernels';
import { expect, test } from 'vitest';
import { blobs, expectClose } from '../../test/data.js';
import { nuSvc, nuSvr, oneClass, svc, svr } from '../index.js';

const { X, y, target } = blobs(30);

test.each([
  [
    [2, 10],
    [2, 10],
  ],
  [
    [1.5, 0.5],
    [0.5, 1.5],
  ],
  [
    ['dog', '__proto__'],
    ['__proto__', 'dog'],
  ],
  [
    [true, false],
    [false, true],
  ],
])('labels %j come back as given, with sorted classes', (labels, classes) => {
  const model = svc().fit(
    X,
    y.map((label) => labels[label]),
  );
  expect(model.classes).toEqual(classes);
  expect(model.machines[0].classes).toEqual(classes);
  expect(model.predict(X)).toEqual(
    svc()
      .fit(X, y)
      .predict(X)
      .map((label) => labels[label]),
  );
  expect(model.predict(X)).toEqual(
    model.decisionFunction(X).map((value) => classes[Number(value > 0)]),
  );
});

test.each([svc, nuSvc])('a class weight is a sample weight on each of its rows', (make) => {
  const expected = make({ kernel: svc().fit(X, y).kernel }).fit(X, y, {
    sampleWeight: y.map((label) => 1 + label),
  });
  for (const classWeight of [{ 1: 2 }, new Map([[1, 2]])]) {
    expectClose(
      make({ classWeight }).fit(X, y).decisionFunction(X),
      expected.decisionFunction(X),
      1e-9,
    );
  }
});

test('an estimator is immutable', () => {
  const options = { C: 2, classWeight: { 1: 2 } };
  const estimator = svc(options);
  options.C = options.classWeight[1] = 9;
  expect(estimator.with({ C: 3 }).options).toMatchObject({ C: 3, classWeight: { 1: 2 } });
  expect(estimator.fit(X, y).params).toEqual({ C: 2 });
});

const rare = y.map((_, row) => row < 3);

test.each([
  [() => svc({ c: 1 }), TypeError, 'svc() has no option "c"'],
  [() => nuSvc({ C: 1 }), TypeError, 'nuSvc() has no option "C"'],
  [() => nuSvr({ epsilon: 1 }), TypeError, '"epsilon"'],
  [() => svr({ probability: true }), TypeError, '"probability"'],
  [() => oneClass({ classWeight: 'balanced' }), TypeError, '"classWeight"'],
  [() => svc({ C: '1' }), TypeError, 'C must be a positive number, not "1"'],
  [() => svc({ C: NaN }), RangeError, 'not NaN'],
  [() => svr({ C: Infinity }), RangeError, 'finite'],
  [() => oneClass({ nu: 0 }), RangeError, 'nu must be'],
  [() => svc({ kernel: 'rbf' }), TypeError, 'rbf()'],
  [() => svc({ solver: 'smo' }), TypeError, 'smo()'],
  [() => svc({ multiclass: 'all' }), RangeError, "'ovr'"],
  [() => svc({ classWeight: { 1: -1 } }), RangeError, 'classWeight of "1"'],
  [() => svc({ classWeight: { cat: 2 } }).fit(X, y), RangeError, '"cat", but the classes are 0, 1'],
  [() => svc({ classWeight: { 1: 0 } }).fit(X, y), RangeError, 'class 1 has weight 0'],
  [() => svc().fit(X, y, { sampleWeight: y }), RangeError, 'class 0 has weight 0'],
  [() => svc().fit(X, y, { sampleWeights: y }), TypeError, '"sampleWeights"'],
  [() => svc().fit(X, y, { sampleWeight: y.with(4, -1) }), RangeError, '-1 at row 4'],
  [() => svr().fit(X, y, { sampleWeight: y.map(() => 0) }), RangeError, 'every sampleWeight is 0'],
  [() => svc().fit(X, y, { timeLimitMs: -1 }), RangeError, 'timeLimitMs'],
  [() => svc().fit(X, y, { warmStart: {} }), TypeError, 'warmStart must be a model'],
  [() => svc().fit(X, y, { warmStart: svr().fit(X, y) }), RangeError, 'type svr'],
  [() => nuSvc().fit(X, rare), RangeError, 'the largest feasible nu is 0.2;'],
  [() => svc().fit(X.with(3, [1, NaN, 1]), y), RangeError, 'NaN at row 3, column 1'],
  [() => svc().fit(X.with(3, [1, 1, Infinity]), y), RangeError, 'row 3, column 2'],
  [() => svc().fit(X.with(3, [1]), y), RangeError, 'row 3 of X has 1 values, but row 0 has 3'],
  [() => svc().fit([], []), RangeError, 'no rows'],
  [() => svc().fit([[], []], [0, 1]), RangeError, 'no columns'],
  [() => svc().fit(X), TypeError, 'y must be an array'],
  [() => svc().fit(X, y.slice(1)), RangeError, '30 rows, but y has 29'],
  [
    () =>
      svc().fit(
        X,
        y.map(() => 'a'),
      ),
    RangeError,
    'only one class, "a"',
  ],
  [() => svc().fit(X, y.with(5, NaN)), RangeError, 'NaN at row 5'],
  [() => svc().fit(X, y.with(5, null)), TypeError, 'null at row 5'],
  [() => svc().fit(X, y.with(5, '1')), TypeError, '"1" at row 5'],
  [() => svr().fit(X, target.with(2, 'a')), TypeError, '"a" at row 2'],
  [() => svc().fit(blobs(1001).X, blobs(1001).target), RangeError, '1001 classes'],
  [() => oneClass().fit(X, y), TypeError, 'takes no y'],
  [
    () =>
      svc({ kernel: precomputed(), standardize: true }).fit(
        [
          [1, 0],
          [0, 1],
        ],
        [0, 1],
      ),
    TypeError,
    'standardize',
  ],
  [
    () =>
      svc()
        .fit(X, y)
        .predict([[1, 2]]),
    RangeError,
    '2 columns, but the model was trained on 3',
  ],
  [() => svc().fit(X, y).predictOne([1, 2, NaN]), RangeError, 'column 2'],
  [() => svc().fit(X, y).score(X, y.map(String)), TypeError, 'labels'],
  [() => svc().fit(X, y).diagnose(X.slice(1), y.slice(1)), RangeError, 'the 30 training rows'],
])('refuses %s', (run, Fault, message) => {
  expect(run).toThrow(Fault);
  expect(run).toThrow(message);
});

test('the largest feasible nu is accepted', () => {
  expect(nuSvc({ nu: 0.2 }).fit(X, rare).report.status).toBe('optimal');
  expect(nuSvc({ nu: 1, probability: true }).fit(X, y).score(X, y)).toBeGreaterThan(0.8);
});

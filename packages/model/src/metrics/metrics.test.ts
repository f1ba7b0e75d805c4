import { expect, it } from 'vitest';
import { accuracy, classificationReport } from './classification.js';
import { r2, regressionReport } from './regression.js';
import { rocAuc, rocCurve } from './roc.js';

it('reports on classes, one of them only predicted', () => {
  const report = classificationReport([...'bbbaa'], [...'bbcab']);
  expect(report.labels).toEqual(['a', 'b', 'c']);
  expect(report.confusion.map(String)).toEqual(['1,1,0', '0,2,1', '0,0,0']);
  expect(report.accuracy).toBe(3 / 5);
  expect(report.balancedAccuracy).toBeCloseTo((1 / 2 + 2 / 3) / 2);
  expect(report.macroF1).toBeCloseTo((2 / 3 + 2 / 3) / 3);
  expect(report.perClass[0]).toEqual({
    label: 'a',
    precision: 1,
    recall: 0.5,
    f1: 2 / 3,
    support: 2,
  });
});

it('counts a weight as copies of a row', () => {
  expect(classificationReport([1, 2, 10], [2, 2, 1], [2, 1, 0])).toEqual(
    classificationReport([1, 1, 2], [2, 2, 2]),
  );
  expect(r2([1, 2, 4], [2, 2, 3], [2, 1, 1])).toBeCloseTo(r2([1, 1, 2, 4], [2, 2, 2, 3]));
  expect(rocAuc([true, false, true], [1, 2, 3], [3, 1, 1])).toBe(1 / 4);
});

it('measures a regression far from zero, and a constant one', () => {
  const far = (values: number[]) => values.map((value) => value + 1e9);
  expect(regressionReport(far([0, 2, 4, 6]), far([0, 2, 4, 4]))).toEqual({
    r2: 0.8,
    rmse: 1,
    mae: 0.5,
  });
  expect([r2([1, 1], [1, 1]), r2([1, 1], [1, 2])]).toEqual([1, 0]);
});

it('draws tied scores as one diagonal step', () => {
  expect(rocCurve([true, false, true, false], [3, 2, 2, 1])).toEqual({
    falsePositiveRate: [0, 0, 0.5, 1],
    truePositiveRate: [0, 0.5, 1, 1],
    thresholds: [Infinity, 3, 2, 1],
    auc: 0.875,
  });
});

it('names what is wrong with its input', () => {
  expect(() => accuracy([1, 2], [1])).toThrow(/2 true values, but 1 answers/);
  expect(() => r2([1, 2], [1, NaN])).toThrow(/row 1 is NaN/);
  expect(() => rocAuc([true, true], [1, 2])).toThrow(/both positive and negative/);
  expect(() => rocAuc([1, -1] as never, [1, 2])).toThrow(/booleans/);
});

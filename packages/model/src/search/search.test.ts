import {
  csr,
  defineKernel,
  linear,
  polynomial,
  precomputed,
  rbf,
  toMatrix,
  toSparse,
  withParams,
} from '@svm/kernels';
import { interiorPoint } from '@svm/qp';
import { describe, expect, it } from 'vitest';
import * as svm from '../index.js';
import { crossValidate, gridSearch, nuSvc, nuSvr, oneClass, svc, svr, tune } from '../index.js';
import { seededRandom } from '../problem/random.js';

function sample(rows: number, classes = 2, seed = 1) {
  const random = seededRandom(seed);
  const X = Array.from({ length: rows }, () => [2 * random() - 1, 6 * random(), random()]);
  const target = X.map(([a, b]) => Math.sin(3 * a) + b / 4 + 0.4 * random());
  const sorted = [...target].sort((a, b) => a - b);
  const y = target.map((value) => 'abcdefgh'[Math.floor((sorted.indexOf(value) * classes) / rows)]);
  return { X, y, target, folds: X.map((_, row) => row % 3) };
}

/** The out-of-fold decision values and the score of ordinary fits. */
function independent(estimator, X, y, folds: number[], weights?: number[]) {
  const decisions: unknown[] = [];
  const scores = [...new Set(folds)].sort().map((fold) => {
    const side = (list, held: boolean) => list?.filter((_, row) => (folds[row] === fold) === held);
    const options = { sampleWeight: side(weights, false) };
    const model =
      estimator.type === 'one-class'
        ? estimator.fit(side(X, false), options)
        : estimator.fit(side(X, false), side(y, false), options);
    const values = model.decisionFunction(side(X, true));
    side([...folds.keys()], true).forEach((row, at) => (decisions[row] = values[at]));
    const metric = estimator.type.endsWith('svr') ? svm.r2 : svm.accuracy;
    return metric(side(y, true), model.predict(side(X, true)), side(weights, true));
  });
  return { decisions, score: scores.reduce((a, b) => a + b) / scores.length };
}

const furthest = (a, b) => Math.max(...a.flat().map((value, at) => Math.abs(value - b.flat()[at])));

const tolerance = 1e-7;
const kernel = rbf({ gamma: 0.7 });
const { X, y, target, folds } = sample(90);
const three = sample(90, 3).y;
const inlier = X.map(([a]) => (Math.abs(a) < 0.9 ? 1 : -1));
const weights = X.map((_, row) => [1, 2, 0, 0.5, 1][row % 5]);
const custom = defineKernel(
  'cauchy',
  (a: number[], b: number[], { width }) =>
    1 / (1 + a.reduce((sum, v, at) => sum + (v - b[at]) ** 2, 0) / width),
  { params: { width: 1 } },
);
const C = [10, 0.1, 1];

describe.each([
  ['svc', svc({ kernel }), y, { C, gamma: [0.2, 2] }],
  ['default gamma', svc(), y, { C }],
  ['standardize', svc({ standardize: true }), y, { C, gamma: [0.2, 2] }],
  ['one-vs-one', svc({ kernel, classWeight: 'balanced' }), three, { C }],
  ['one-vs-rest', svc({ kernel, multiclass: 'ovr', classWeight: { a: 3 } }), three, { C }],
  ['probability', svc({ kernel, probability: true }), three, { C }],
  ['linear', svc({ kernel: linear() }), three, { C }],
  ['polynomial', svc({ kernel: polynomial({ gamma: 0.2, coef0: 1 }) }), y, { C, degree: [2, 3] }],
  ['custom kernel', svc({ kernel: custom }), y, { C, width: [1, 4] }],
  ['another solver', svc({ kernel, solver: interiorPoint() }), y, { C }],
  ['nuSvc', nuSvc({ kernel }), three, { nu: [0.6, 0.3] }],
  ['svr', svr({ kernel }), target, { C, epsilon: [0.01, 0.2] }],
  ['svr with defaults', svr(), target, { gamma: [0.2, 2] }],
  ['nuSvr', nuSvr({ kernel }), target, { C, nu: [0.2, 0.6] }],
  ['oneClass', oneClass({ kernel }), inlier, { nu: [0.1, 0.4] }],
])('%s', (_, loose, truth, grid) => {
  const estimator = loose.with({ tolerance });

  it.each([undefined, weights])('scores each grid point as ordinary fits do', (sampleWeight) => {
    const { results, best } = gridSearch(estimator, grid, X, truth, { folds, sampleWeight });
    expect(results).toHaveLength(
      Object.values<number[]>(grid).reduce((n, { length }) => n * length, 1),
    );
    for (const { params, score } of results) {
      const { C, nu, epsilon, ...rest } = params;
      const own = Object.entries({ C, nu, epsilon }).filter(([, value]) => value !== undefined);
      const kernel = withParams(estimator.options.kernel, rest);
      const alone = estimator.with({ ...Object.fromEntries(own), kernel });
      expect(score).toBeCloseTo(independent(alone, X, truth, folds, sampleWeight).score, 4);
    }
    expect(best.score).toBe(Math.max(...results.map(({ score }) => score)));
  });

  it('gives the decision values of ordinary fits', () => {
    const { decisions } = crossValidate(estimator, X, truth, { folds });
    expect(furthest(decisions, independent(estimator, X, truth, folds).decisions)).toBeLessThan(
      2e-3,
    );
  });
});

describe('gridSearch', () => {
  const grid = { C, gamma: [0.2, 2] };

  it('returns the model of an ordinary fit', () => {
    const { best, model } = gridSearch(svc(), grid, X, y);
    const { C, gamma } = best.params as Record<string, number>;
    const alone = svc({ C, kernel: rbf({ gamma }) }).fit(X, y);
    expect(model.decisionFunction(X)).toEqual(alone.decisionFunction(X));
  });

  it('gives the same bits on any threads and budget, and when async', async () => {
    const { X, target } = sample(500);
    const run = (options) => gridSearch(svr(options), grid, X, target).results;
    const results = run({ threads: 1 });
    expect(run({ threads: 3 })).toEqual(results);
    expect(run({ memoryMB: 0.5 })).toEqual(results);
    expect((await svm.gridSearchAsync(svr(), grid, X, target)).results).toEqual(results);
    const alone = independent(
      svr({ C: 10, kernel: rbf({ gamma: 2 }) }),
      X,
      target,
      X.map((_, i) => i % 3),
    );
    const shared = gridSearch(svr(), grid, X, target, { folds: X.map((_, i) => i % 3) });
    expect(shared.results[1].score).toBeCloseTo(alone.score, 3);
  });

  it('slices a precomputed matrix both ways', () => {
    const K = X.map((a) => X.map((b) => kernel.evaluate(a, b)));
    for (const probability of [false, true]) {
      const scores = (kernel, X) =>
        gridSearch(svc({ kernel, tolerance, probability }), { C }, X, y).results.map(
          (r) => r.score,
        );
      expect(scores(precomputed(), K)).toEqual(scores(kernel, X));
    }
  });

  it.each([(rows) => rows, (rows) => csr(toSparse(toMatrix(rows)))])(
    'prepares each fold',
    (form) => {
      const doubled = X.map((row) => row.map((value) => 2 * value));
      const rowsAt = (rows) => form(Array.from(rows, (row: number) => doubled[row]));
      const prepare = (train, test) => ({ train: rowsAt(train), test: rowsAt(test) });
      const estimator = svr({ tolerance });
      const expected = gridSearch(estimator, grid, doubled, target).results;
      gridSearch(estimator, grid, X, target, { prepare }).results.forEach(({ score }, at) =>
        expect(score).toBeCloseTo(expected[at].score, 5),
      );
      expect(crossValidate(estimator, X, target, { prepare }).score).toBeCloseTo(
        crossValidate(estimator, doubled, target).score,
        5,
      );
    },
  );

  it('takes several grids, and options as well as parameters', () => {
    const grids = [
      { kernel: [linear()], C },
      { gamma: [1], standardize: [false, true] },
    ];
    const { results } = gridSearch(svc(), grids, X, y, { folds });
    expect(results).toHaveLength(5);
    const scaled = svc({ kernel: rbf({ gamma: 1 }), standardize: true });
    expect(results[4].score).toBeCloseTo(independent(scaled, X, y, folds).score);
  });

  it.each(['rmse', svm.rmse] as const)('takes the lowest RMSE as the best', (scoring) => {
    const { best, results } = gridSearch(svr(), grid, X, target, { scoring });
    expect(best.score).toBe(Math.min(...results.map(({ score }) => score)));
  });

  it('goes on past a setting that cannot be fitted', () => {
    const skewed = y.map((_, row) => row % 5 === 0);
    const { results, best, warnings } = gridSearch(nuSvc(), { nu: [0.9, 0.2] }, X, skewed);
    expect(results[0]).toMatchObject({ score: NaN, error: expect.stringMatching(/infeasible/) });
    expect(best.params).toEqual({ nu: 0.2 });
    expect(warnings.join()).toMatch(/1 of 2 settings failed/);
    expect(() => gridSearch(nuSvc(), { nu: [0.9] }, X, skewed)).toThrow(/largest feasible nu/);
  });

  it.each([
    [{ gama: [1] }, {}, /"gama".*gamma/],
    [{ C: [] }, {}, /C has no values/],
    [{ C: 1 }, {}, /C must be a list/],
    [{ C: [-1] }, {}, /C must be a positive/],
    [{}, { fold: 3 }, /"fold"/],
    [{}, { scoring: 'r2' }, /accuracy, balancedAccuracy/],
    [{}, { scoring: () => 'high' }, /must return a number/],
    [{}, { prepare: () => ({ train: X, test: X }) }, /prepare returned 90 train rows for 72/],
  ])('refuses %j with %j', (grid, options, message) => {
    expect(() => gridSearch(svc(), grid, X, y, options)).toThrow(message);
  });
});

describe('crossValidate', () => {
  it.each([svc({ kernel, classWeight: { rare: 2 } }), svc()])(
    'copes with a class of one row',
    (estimator) => {
      const { predictions, decisions, warnings } = crossValidate(estimator, X, [
        'rare',
        ...y.slice(1),
      ]);
      expect(predictions[0]).not.toBe('rare');
      expect(
        (decisions as number[][]).every((row) => row.length === 3 && row.every(Number.isFinite)),
      ).toBe(true);
      expect(warnings.join()).toMatch(/class "rare"/);
      const lone = crossValidate(
        estimator,
        X,
        y.map((_, row) => (row === 0 ? 'rare' : 'common')),
      );
      expect(lone.predictions[0]).toBe('common');
    },
  );

  it('scores all held-out rows together where a fold is too small for the metric', () => {
    const [few, values] = [X.slice(0, 20), target.slice(0, 20)];
    const { score, predictions } = crossValidate(svr(), few, values, { folds: 20 });
    expect(score).toBeCloseTo(svm.r2(values, predictions), 12);
  });

  it('scores by AUC from the decision values', () => {
    const { scores, decisions } = crossValidate(svc(), X, y, { folds, scoring: 'rocAuc' });
    const first = (list) => list.filter((_, row) => folds[row] === 0);
    expect(scores[0]).toBe(
      svm.rocAuc(
        first(y).map((label) => label === 'b'),
        first(decisions),
      ),
    );
    expect(crossValidate(svc(), X, three, { scoring: 'rocAuc' }).score).toBeGreaterThan(0.8);
  });

  it('never trains on the future', () => {
    const estimator = svr({ kernel, tolerance });
    const { predictions } = crossValidate(estimator, X, target, { folds: 2, timeOrder: true });
    const early = estimator.fit(X.slice(0, 30), target.slice(0, 30));
    expect(predictions[29]).toBeUndefined();
    expect(furthest(predictions.slice(30, 60), early.predict(X.slice(30, 60)))).toBeLessThan(1e-4);
  });
});

describe('tune', () => {
  it('finds a narrow kernel beyond its first survey, whatever the units', () => {
    const random = seededRandom(2);
    const X = Array.from({ length: 1300 }, () => [1e3 * random(), 1e3 * random()]);
    const y = X.map(([a, b]) => (Math.floor(a / 200) + Math.floor(b / 200)) % 2);
    const { best, results, model } = tune(svc(), X, y);
    expect(crossValidate(svc(), X, y).score).toBeLessThan(0.7);
    expect(best.score).toBeGreaterThan(0.9);
    expect(best.rows).toBe(1300);
    expect(results.filter(({ rows }) => rows < 1300).length).toBeGreaterThan(results.length / 2);
    expect({ C: model.params.C, gamma: model.kernel.params.gamma }).toEqual(best.params);
  });

  it.each([
    [svr(), target.map((value) => 1e5 * value), ['C', 'epsilon', 'gamma']],
    [nuSvr(), target, ['C', 'nu', 'gamma']],
    [nuSvc(), three, ['nu', 'gamma']],
    [svc({ kernel: linear() }), y, ['C']],
    [svc({ kernel: custom }), y, ['C']],
    [svc({ C: 3 }), y, ['gamma']],
  ])('searches what was not given, and reports a true score', (given, truth, names) => {
    const { best, estimator } = tune(given, X, truth);
    expect(Object.keys(best.params)).toEqual(names);
    expect(best.score).toBeCloseTo(crossValidate(estimator, X, truth).score, 2);
    expect(best.score).toBeGreaterThan(crossValidate(given, X, truth).score - 0.02);
  });

  it('keeps what is fixed, and tries standardize when asked', () => {
    const wide = X.map(([a, b, c]) => [a, b, 1e4 * c]);
    const { best, model } = tune(svc({ kernel }), wide, y, {
      fixed: ['C'],
      standardize: [false, true],
    });
    expect(best.params).toEqual({ gamma: expect.any(Number), standardize: true });
    expect(model.params.C).toBe(1);
    expect(() => tune(svc(), X, y, { fixed: ['nu'] })).toThrow(/searches C, gamma/);
  });
});

describe.each([
  ['crossValidate', (options) => crossValidate(svc(), X, y, options)],
  ['gridSearch', (options) => gridSearch(svc({ kernel }), { C }, X, y, options)],
  ['tune', (options) => tune(svc(), X, y, options)],
])('the controls of %s', (_, run) => {
  it('reports progress from 0 to 1', () => {
    const seen: number[] = [];
    run({ onProgress: ({ fraction }) => seen.push(fraction) });
    expect(seen).toEqual([...seen].sort((a, b) => a - b));
    expect([seen[0], seen.at(-1), seen.length > 4]).toEqual([0, 1, true]);
  });

  it('throws the reason of an abort', () => {
    const controller = new AbortController();
    const reason = new RangeError('enough');
    const onProgress = ({ fraction }) => fraction > 0.2 && controller.abort(reason);
    expect(() => run({ signal: controller.signal, onProgress })).toThrow(reason);
  });

  it('returns with a warning when time runs out', () => {
    expect(run({ timeLimitMs: 0 }).warnings.join()).toMatch(/time.limit/);
  });
});

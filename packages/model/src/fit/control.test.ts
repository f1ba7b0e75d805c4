import { defineKernel, linear, rbf } from '@svm/kernels';
import { describe, expect, test } from 'vitest';
import { blobs, expectClose, fitAny, NAMES, reopen } from '../../test/data.js';
import { svc, svr } from '../index.js';

const hard = blobs(3000, { apart: 0.5, cols: 8 });

describe('identical bits', () => {
  const data = blobs(2400, { classes: 3, cols: 10 });
  test.each([...NAMES.map((name) => [name, rbf()]), ['svc', linear()]])('%s', (name, kernel) => {
    const options = { kernel, ...(name.endsWith('vc') && { probability: true }) };
    const [first, ...others] = [{ threads: 1 }, { threads: 2 }, { threads: 3, memoryMB: 2 }].map(
      (resources) => fitAny(name, { ...options, ...resources }, data),
    );
    for (const other of [...others, reopen(first)]) {
      expect(JSON.stringify(other) === JSON.stringify(first)).toBe(true);
      expect(other.decisionFunction(data.X)).toEqual(first.decisionFunction(data.X));
    }
  });

  test('from a stored matrix, and from one that there is no room for', () => {
    const { X, y } = blobs(700, { classes: 5, cols: 80, apart: 0.3 });
    const [stored, computed] = [1000, 0.5].map((memoryMB) => svc({ memoryMB }).fit(X, y));
    expect(stored.report.status).toBe('optimal');
    expect(stored.toJSON()).toEqual(computed.toJSON());
    const exact = svc({ simd: false }).fit(X, y);
    stored.machines.forEach(({ bias }, at) => expect(bias).toBeCloseTo(exact.machines[at].bias, 2));
  });

  test('from concurrent asynchronous fits', async () => {
    const estimators = [svc(), svc({ C: 5 }), svr()];
    const models = await Promise.all(estimators.map((each) => each.fitAsync(data.X, data.y)));
    estimators.forEach((each, at) =>
      expect(models[at].toJSON()).toEqual(each.fit(data.X, data.y).toJSON()),
    );
    expect(await models[0].predictAsync(data.X)).toEqual(models[0].predict(data.X));
  });
});

test('an abort throws its reason, and leaves later fits whole', async () => {
  const reason = new Error('enough');
  const estimator = svc({ C: 100 });
  expect(() => estimator.fit(hard.X, hard.y, { signal: AbortSignal.abort(reason) })).toThrow(
    reason,
  );
  const watched = new AbortController();
  const onProgress = () => watched.abort(reason);
  expect(() => estimator.fit(hard.X, hard.y, { signal: watched.signal, onProgress })).toThrow(
    reason,
  );

  const custom = defineKernel('bell', rbf({ gamma: 0.1 }).evaluate);
  for (const kernel of [rbf(), custom]) {
    const timed = new AbortController();
    setTimeout(() => timed.abort(reason), 5);
    await expect(
      estimator.with({ kernel }).fitAsync(hard.X, hard.y, { signal: timed.signal }),
    ).rejects.toBe(reason);
  }
  expect(svc().fit(hard.X, hard.y).report.status).toBe('optimal');
});

test.each(NAMES)('%s returns a usable model at its time limit', (name) => {
  const model = fitAny(name, name.endsWith('vc') ? { probability: true } : {}, hard, {
    timeLimitMs: 0,
  });
  expect(model.report.status).toBe('time-limit');
  expect(model.report.warnings[0]).toContain('timeLimitMs');
  expect(reopen(model).decisionFunction(hard.X.slice(0, 9)).every(Number.isFinite)).toBe(true);
});

test('progress rises to 1', () => {
  const { X, y } = blobs(2000, { classes: 4 });
  const fractions = [];
  svc({ probability: true }).fit(X, y, { onProgress: ({ fraction }) => fractions.push(fraction) });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect([fractions[0] >= 0 && fractions[0] < 1, fractions.at(-1)]).toEqual([true, 1]);
});

test.each(NAMES)('%s reaches the same model sooner from a warm start', (name) => {
  const data = blobs(400, { classes: 3, apart: 2 });
  const cold = fitAny(name, {}, data);
  const warm = fitAny(name, {}, data, { warmStart: reopen(cold) });
  expect(warm.report.iterations).toBeLessThan(cold.report.iterations / 2);
  expectClose(warm.decisionFunction(data.X), cold.decisionFunction(data.X), 0.01);

  const more = blobs(500, { classes: 3, apart: 2 });
  const tight = { tolerance: 1e-7 };
  const grown = fitAny(name, tight, more, { warmStart: cold });
  expectClose(
    grown.decisionFunction(data.X),
    fitAny(name, tight, more).decisionFunction(data.X),
    1e-4,
  );
});

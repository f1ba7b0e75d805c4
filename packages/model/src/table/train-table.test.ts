import { defineKernel, toDense } from '@svm/kernels';
import { describe, expect, it } from 'vitest';
import { applyRange, readLibsvm, readLibsvmModel, readRange } from '../formats/index.js';
import { loadModel } from '../index.js';
import {
  featureNames,
  loadTableModel,
  tableModelToLibsvm,
  trainTable,
  trainTableAsync,
  writeCsv,
} from './index.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const throughJson = (model) => JSON.parse(JSON.stringify(model));
const FRUIT = times(60, (i) => ({
  id: i,
  grams: i === 4 ? null : 1000 * (i % 3) + 450 * Math.sin(i),
  colour: ['red', 'green'][i % 2],
  fruit: ['grape', 'apple', 'melon'][i % 3],
}));

describe('training on records', () => {
  it('standardises numbers, fills gaps, and encodes categories and arrays', () => {
    const records = [
      { x: 1, c: 'b', v: [10, 20], y: true },
      { x: 3, c: 'A', v: [30, 40], y: false },
      { c: 'a ', y: true },
      { x: 100, c: 'z', v: [0, 0] },
    ];
    const { X, y, model, columns } = trainTable(records, { target: 'Y' });
    const unit = 1 / Math.sqrt(2 / 3);
    expect(featureNames(model.features)).toEqual(['x', 'c=a', 'c=b', 'v[0]', 'v[1]']);
    expect([...X.values]).toEqual([-unit, 0, 1, 10, 20, unit, 1, 0, 30, 40, 0, 1, 0, 20, 30]);
    expect(y).toEqual([true, false, true]);
    expect(columns[3].detail).toMatch(/1 row without it/);
  });

  it('stores many categories sparsely', () => {
    const records = times(200, (i) => ({ x: Math.sin(i), town: `t${100 + (i % 50)}`, y: i % 2 }));
    const { X } = trainTable(records, { target: 'y' });
    expect(X.kind).toBe('csr');
    expect(
      toDense(X)
        .values.subarray(7 * 51 + 1, 8 * 51)
        .indexOf(1),
    ).toBe(7);
  });

  it.each([
    ['svc', (i) => i % 3],
    ['svc', (i) => ['none', 'some'][i % 2]],
    ['svr', (i) => (i % 3) + 0.5],
    ['svr', (i) => i * i],
  ])('takes the task %s from the target', (type, y) => {
    const { model, rows } = trainTable(
      times(60, (i) => ({ x: Math.sin(i), y: y(i) })),
      { target: 'y' },
    );
    expect([model.core.type, rows]).toEqual([type, 60]);
  });

  it('flags a column that gives the target away, and no other', () => {
    const records = FRUIT.map((record, i) => ({
      ...record,
      grams: Math.sin(i),
      code: record.fruit[0],
    }));
    expect(trainTable(records, { target: 'fruit' }).warnings).toEqual([
      expect.stringContaining('"code"'),
    ]);
  });

  it('fits the preparation inside each fold', () => {
    // Held out with its own group, a far row must stay far. Scaled with the rest, it would be within 4.
    let farthest = 0;
    const kernel = defineKernel(
      'spy',
      (a, b) => ((farthest = Math.max(farthest, a[0], b[0])), a[0] * b[0]),
    );
    const records = times(12, (i) => ({ x: i === 0 ? 1e4 : Math.sin(i), y: i % 2 }));
    trainTable(records, { target: 'y', kernel, cv: 3 });
    expect(farthest).toBeGreaterThan(1000);
  });

  it('keeps a group in one fold', () => {
    // Each patient's rows are copies, so only a fold that splits them can score above chance.
    const records = times(200, (i) => ({ patient: i % 40, x: (i % 40) ** 1.01, y: i % 2 }));
    const options = {
      target: 'y',
      cv: 5,
      C: 1000,
      kernel: defineKernel('same', (a, b) => +(a[0] === b[0])),
    };
    expect(trainTable(records, { ...options, drop: ['patient'] }).cv.score).toBeGreaterThan(0.9);
    expect(trainTable(records, { ...options, group: 'patient' }).cv.score).toBeLessThan(0.7);
  });

  it('counts a weight of 2 as two copies', () => {
    const options = { target: 'fruit', drop: ['id'], tolerance: 1e-7 };
    const weighted = FRUIT.map((record, i) => ({ ...record, w: i < 20 ? 2 : 1 }));
    const [a, b] = [
      trainTable(weighted, { ...options, weight: 'w' }),
      trainTable([...FRUIT, ...FRUIT.slice(0, 20)], options),
    ];
    const decide = ({ model }) => model.core.decisionFunction(model.prepare(FRUIT))[0][0];
    expect(decide(a)).toBeCloseTo(decide(b), 4);
  });

  it('gives the same result in the async form, and can be cancelled', async () => {
    const options = { target: 'fruit', cv: 3 };
    const [sync, async] = [trainTable(FRUIT, options), await trainTableAsync(FRUIT, options)];
    expect([throughJson(async.model), async.cv.score]).toEqual([
      throughJson(sync.model),
      sync.cv.score,
    ]);
    const controller = new AbortController();
    const cancel = {
      signal: controller.signal,
      onProgress: () => controller.abort(new Error('stop')),
    };
    await expect(trainTableAsync(FRUIT, { ...options, tune: true, ...cancel })).rejects.toThrow(
      'stop',
    );
  });

  it.each([
    [/Did you mean "fruit"/, { target: 'friut' }],
    [/`target` option/, {}],
    [/colur/, { target: 'fruit', colur: 1 }],
    [
      /Record 4, column "grams"|Record \d+, column "grams".*weight/,
      { target: 'fruit', weight: 'grams' },
    ],
    [/No column is left/, { target: 'fruit', drop: ['grams', 'colour'] }],
  ])('refuses bad options: %s', (cause, options) => {
    expect(() => trainTable(FRUIT, options)).toThrow(cause);
  });

  it('refuses too many classes or categories', () => {
    const records = times(40_000, (i) => ({ a: `v${i % 10_001}`, y: i % 2 }));
    expect(() => trainTable(records, { target: 'a' })).toThrow(/10001 classes.*limit/);
    expect(() => trainTable(records, { target: 'y' })).toThrow(/Categories in column "a".*limit/);
  });
});

describe('a table model', () => {
  const trained = () => trainTable(FRUIT, { target: 'fruit' }).model;

  it('matches columns by name, accepts unseen categories, and names a missing column', () => {
    const model = loadTableModel(throughJson(trained()));
    const rows = [
      { Colour: 'blue', GRAMS: '2000', extra: 1 },
      { Colour: 'RED', GRAMS: 0 },
    ];
    expect([...model.predict(rows)]).toEqual(['melon', 'grape']);
    expect(model.prepare(FRUIT)).toEqual(trained().prepare(FRUIT));
    expect(model.predict([])).toHaveLength(0);
    expect(() => model.predict([{ grams: 1 }])).toThrow(/needs the column "colour"/);
  });

  it('is never opened without its preparation', () => {
    expect(() => loadModel(throughJson(trained()))).toThrow(/loadTableModel/);
  });

  it.each([
    (json) => json.features.pop(),
    (json) => json.features[1].levels.push('extra'),
    (json) => (json.features[0].scale = 0),
    (json) => (json.version = 2),
  ])('is refused when damaged, %#', (damage) => {
    const json = throughJson(trained());
    damage(json);
    expect(() => loadTableModel(json)).toThrow(/table model/);
  });

  it('goes to LIBSVM with a range file, unless it has categories', () => {
    expect(() => tableModelToLibsvm(trained())).toThrow(/category column "colour"/);
    const records = times(30, (i) => ({ a: 50 + 9 * Math.sin(i), b: Math.cos(i), y: i / 7 }));
    const { model } = trainTable(records, { target: 'y' });
    const files = tableModelToLibsvm(model);
    const { X } = readLibsvm(`0 1:${records[3].a} 2:${records[3].b}\n`);
    const [there] = readLibsvmModel(files.model).core.predict(
      applyRange(X, readRange(files.range)),
    );
    expect(there).toBeCloseTo(model.predict(records)[3], 5);
  });
});

it('writes text so that no spreadsheet runs it, and numbers as numbers', () => {
  expect(writeCsv([['=1+1', '@x', '-1+2', '+A1', -1, '-1.5e3', 'a,b']])).toBe(
    `"'=1+1","'@x","'-1+2","'+A1",-1,-1.5e3,"a,b"\n`,
  );
});

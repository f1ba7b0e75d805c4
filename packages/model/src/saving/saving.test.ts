import { readFileSync } from 'node:fs';
import { csr, defineKernel, dense, isMatrix, rbf, withParams } from '@svm/kernels';
import { describe, expect, test } from 'vitest';
import { blobs, expectClose, reopen, sparse } from '../../test/data.js';
import { answersOf, modelKinds, shared } from '../../test/kinds.js';
import { fromParts, loadModel, svc, toParts } from '../index.js';
import { loadModel as loadPlain } from '../predict/index.js';
import { seededRandom } from '../problem/random.js';

const kernels = [shared];
// Saved by the first release. Every later one must open it, so it is never made again.
const firstRelease = JSON.parse(
  readFileSync(new URL('../../test/fixtures/format-1.json', import.meta.url), 'utf8'),
);

test.each(Object.entries(modelKinds()))('%s survives saving bit for bit', (_, [model, rows]) => {
  const loaded = reopen(model, { kernels });
  expect(answersOf(loaded, rows)).toEqual(answersOf(model, rows));
  expect(JSON.stringify(loaded)).toBe(JSON.stringify(model));
  expect([loaded.params, loaded.report]).toEqual([
    model.params,
    { ...model.report, path: undefined },
  ]);
  if (model.kernel.name !== 'linear') expect(loaded.machines).toEqual(model.machines);
});

describe.each([
  ['@svm/model', loadModel],
  ['@svm/model/predict', loadPlain],
])('%s', (_, load) => {
  test.each(Object.entries(firstRelease))(
    'opens %s from format 1 whole',
    (_, { model, rows, answers }) => {
      const loaded = load(model, { kernels });
      const found = answersOf(loaded, rows);
      for (const part of ['decisions', 'probabilities'])
        expectClose(found[part], answers[part], 1e-9);
      if (!model.type.endsWith('svr')) expect(found.predictions).toEqual(answers.predictions);
      expect(loaded.toJSON()).toEqual(model);
    },
  );
});

test('@svm/model/predict agrees with SIMD prediction to the tolerance', async () => {
  const { X, y } = blobs(900, { classes: 3, apart: 1 });
  for (const rows of [X, sparse(X)]) {
    const fast = svc().fit(rows, y);
    // With fewer, the main entry would work in float64 too.
    expect(fast.report.supportVectors).toBeGreaterThan(200);
    const plain = loadPlain(JSON.stringify(fast));
    expectClose(plain.decisionFunction(rows), fast.decisionFunction(rows), 1e-3);
    expect(await plain.predictAsync(rows)).toEqual(fast.predict(rows));
    const slacks = (model) => model.diagnose(rows, y).map(({ slack }) => slack);
    expectClose(slacks(plain), slacks(fast), 1e-9);
  }
});

test('a model of tens of megabytes survives saving', () => {
  const [rows, cols] = [4000, 1000];
  const random = seededRandom(1);
  const vectors = dense(new Float64Array(rows * cols).map(random), rows, cols);
  const machines = [
    { support: [...Array(rows).keys()], coef: new Float64Array(rows).map(random), bias: 1 },
  ];
  const model = fromParts({ type: 'svr', kernel: rbf({ gamma: 0.01 }), vectors, machines });
  const row = new Float64Array(cols).map(random);
  expect(loadModel(JSON.stringify(model)).predictOne(row)).toBe(model.predictOne(row));
});

describe('a custom kernel', () => {
  const sets = ['ant', 'tan', 'bee', 'web'].map((word) => new Set(word));
  const y = [0, 0, 1, 1];

  test('is asked for by name, and gets its saved parameters back', () => {
    const model = svc({ kernel: withParams(shared, { power: 2 }) }).fit(sets, y);
    expect(() => reopen(model)).toThrow('needs the custom kernel "shared"');
    expect(() => reopen(model, { kernels: [defineKernel('shared', shared.compute)] })).toThrow(
      'needs decode',
    );
    expect(reopen(model, { kernels }).decisionFunction(sets)).toEqual(model.decisionFunction(sets));
  });

  const cycle = {};
  cycle.self = cycle;
  test.each([new Set(), new Map(), new Date(0), NaN, undefined, 1n, new Float32Array(1), cycle])(
    'refuses to save an item that JSON would damage: %#',
    (extra) => {
      const model = svc({ kernel: defineKernel('x', (a, b) => a.x * b.x) }).fit(
        [
          { x: -1, extra },
          { x: 1, extra },
        ],
        [0, 1],
      );
      expect(() => JSON.stringify(model)).toThrow('encode and decode');
    },
  );
});

describe('a damaged file', () => {
  const { model } = firstRelease.calibrated;
  const [machine, ...others] = model.machines;
  const withMachine = (changes) => ({
    ...model,
    machines: [{ ...machine, ...changes }, ...others],
  });

  test.each([
    [null, 'not a saved model'],
    [JSON.stringify(model).slice(0, -9), 'not whole JSON'],
    [{ format: 'svm-table-model' }, 'loadTableModel from @svm/model/table'],
    [{ ...model, version: 2 }, 'update @svm/model'],
    [{ ...model, machines: others }, '2 machines, not 3'],
    [{ ...model, classes: ['b', 'a', 'c'] }, 'sorted'],
    [{ ...model, kernel: { ...model.kernel, params: {} } }, 'no gamma'],
    [{ ...model, vectors: { ...model.vectors, cols: 2 ** 30 } }, 'values, not'],
    [withMachine({ bias: null }), 'bias of machine 0'],
    [
      withMachine({ coef: { ...machine.coef, base64: machine.coef.base64.slice(0, 32) } }),
      'has 3 entries',
    ],
    [withMachine({ coef: { ...machine.coef, base64: '?' } }), 'not base64'],
  ])('is refused: %#', (json, message) => expect(() => loadModel(json)).toThrow(message));

  test('is not one with a field that we do not know', () => {
    expect(loadModel({ ...model, data: { firstIndex: 0 } }).toJSON()).toEqual(model);
  });

  test('gives a working model or a clear error, whatever the damage', () => {
    const random = seededRandom(8);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const junk = [
      undefined,
      null,
      true,
      0,
      -1,
      0.5,
      3,
      2 ** 31 - 1,
      1e308,
      '',
      'AAAA',
      'constructor',
      'csr',
      'dense',
      'items',
      'linear',
      'ovr',
      'svr',
      'float32',
      [],
      [0],
      [[]],
      {},
    ];
    const placesOf = (parent) =>
      Object.entries(parent).flatMap(([key, value]) => [
        [parent, key],
        ...(value && typeof value === 'object' ? placesOf(value) : []),
      ]);
    const files = Object.values(firstRelease);
    let opened = 0;
    for (let round = 0; round < 4000 * Number(process.env.SVM_PROPERTY_SCALE ?? 1); round++) {
      const json = structuredClone(pick(files).model);
      const places = placesOf(json);
      const [[parent, key], [donor, donated]] = [pick(places), pick(places)];
      const old = parent[key];
      const at = Math.floor(random() * (old?.length ?? 0));
      const edited =
        typeof old === 'string' ? old.slice(0, at) + pick('A/+9') + old.slice(at + 1) : pick(junk);
      parent[key] = structuredClone(pick([pick(junk), donor[donated], edited]));
      const text = JSON.stringify(json);
      try {
        const loaded = loadModel(text, { kernels });
        opened++;
        const { vectors } = toParts(loaded);
        const one = csr({ values: [1], indices: [0], indptr: [0, 1], cols: 1 });
        const X = vectors.kind === 'items' ? [new Set('a')] : isMatrix(vectors) ? one : [[1]];
        if (loaded.kernel.kind === 'custom') continue;
        expect(loaded.decisionFunction(X).flat().every(Number.isFinite), text).toBe(true);
        expect(loaded.predict(X)[0], text).toBeDefined();
        expect(
          loaded.machines.every(({ margin }) => !Number.isNaN(margin)),
          text,
        ).toBe(true);
      } catch (error) {
        expect(error.name, `${error.message} in ${text}`).toMatch(/^(Range|Type)Error$/);
        expect(error.message, text).not.toMatch(
          /Cannot (read|convert)|is not (a function|iterable)|Invalid|allocation/,
        );
      }
    }
    expect(opened).toBeGreaterThan(0);
  });
});

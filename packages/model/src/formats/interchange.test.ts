import { laplacian, linear } from '@svm/kernels';
import { describe, expect, it } from 'vitest';
import { loadModel, svc } from '../index.js';
import libsvmCases from './fixtures/libsvm.json';
import sklearnCases from './fixtures/sklearn.json';
import {
  applyRange,
  importSklearn,
  loadLibsvmModel,
  readLibsvm,
  readLibsvmModel,
  readRange,
  trainLibsvm,
  writeLibsvmModel,
} from './index.js';

const flat = (values) => Array.from(values).flatMap((value) => (value.length ? [...value] : value));
const throughJson = (model) => JSON.parse(JSON.stringify(model));

function expectClose(found, expected, tolerance) {
  const [a, b] = [flat(found), flat(expected)];
  expect(a.length).toBe(b.length);
  expect(Math.max(...a.map((value, at) => Math.abs(value - b[at])))).toBeLessThan(tolerance);
}

function rowsFor({ core, firstIndex }, text, range) {
  const { X } = readLibsvm(text, { firstIndex });
  return { core, X: range ? applyRange(X, readRange(range)) : X };
}

describe.each(libsvmCases)('svm-train $flags', (made) => {
  const imported = () => readLibsvmModel(made.model);
  const exported = () => readLibsvmModel(writeLibsvmModel(imported().core, imported()).model);
  const saved = () => loadLibsvmModel(throughJson(imported()));

  it.each(Object.entries({ imported, exported, saved }))(
    'predicts as svm-predict, %s',
    (_, open) => {
      const { core, X } = rowsFor(open(), made.test, made.range);
      expectClose(core.predict(X), made.predictions, 1e-5);
      expect(open().noiseScale).toBe(imported().noiseScale);
      if (!made.probabilities) return;
      const sorted = made.probabilities.map((row) =>
        core.classes.map((label) => row[made.labels.indexOf(label)]),
      );
      // LIBSVM stops coupling its pairs at an error of 0.005 / classes.
      expectClose(core.predictProba(X), sorted, 5e-3);
    },
  );
});

describe.each(sklearnCases)("scikit-learn's $name", (made) => {
  it('decides as its source does, after saving too', () => {
    const imported = importSklearn(made.model);
    for (const model of [imported, loadModel(throughJson(imported))]) {
      expectClose(model.decisionFunction(made.rows), made.decisions, 1e-5);
      if (made.model.classes) expect([...model.predict(made.rows)]).toEqual(made.predictions);
      else expectClose(model.predict(made.rows), made.predictions, 1e-5);
      if (made.probabilities) expectClose(model.predictProba(made.rows), made.probabilities, 5e-3);
    }
  });
});

describe('export to LIBSVM', () => {
  const text = Array.from(
    { length: 45 },
    (_, i) => `${i % 3} 1:${100 + 9 * (i % 3) + (i % 7)} 2:${Math.sin(i)}\n`,
  ).join('');
  const data = readLibsvm(text);

  it.each(['svc', 'nu-svc', 'svr', 'nu-svr', 'one-class'])('keeps a scaled %s', (type) => {
    const { core } = trainLibsvm(data, { type, standardize: true }).model;
    const { model, range } = writeLibsvmModel(core);
    const back = rowsFor(readLibsvmModel(model), text, range);
    expectClose(back.core.decisionFunction(back.X), core.decisionFunction(data.X), 1e-5);
  });

  it('writes each weight vector as one support vector, with its probabilities', () => {
    const { core } = trainLibsvm(data, { kernel: linear(), probability: true }).model;
    const { model } = writeLibsvmModel(core);
    expect(model).toContain('total_sv 3\n');
    expectClose(readLibsvmModel(model).core.predictProba(data.X), core.predictProba(data.X), 1e-4);
  });

  it.each([
    [/label "a"/, {}, data.y.map((label) => 'abc'[label])],
    [/label "0.5"/, {}, data.y.map((label) => label / 2)],
    [/one-vs-rest/, { multiclass: 'ovr' }, data.y],
    [/kernel "laplacian"/, { kernel: laplacian() }, data.y],
  ])('refuses %s', (cause, options, y) => {
    expect(() => writeLibsvmModel(svc(options).fit(data.X, y))).toThrow(cause);
  });
});

describe('a damaged LIBSVM model', () => {
  const { model } = libsvmCases[5];
  it.each([
    [/total_sv is 2000000000/, model.replace(/total_sv \d+/, 'total_sv 2000000000')],
    [/nr_class is 2000000000/, model.replace(/nr_class \d+/, 'nr_class 2000000000')],
    [/support vectors/, model.replace(/nr_sv \d+/, 'nr_sv 2000000000')],
    [/values of rho/, model.replace(/rho \S+/, 'rho')],
    [/values of probB/, model.replace(/probB.*\n/, '')],
    [/one value of gamma/, model.replace(/gamma.*\n/, '')],
    [/kernel_type "precomputed"/, model.replace('polynomial', 'precomputed')],
    [/cut short/, model.trimEnd().slice(0, -1)],
  ])('is refused: %s', (cause, text) => expect(() => readLibsvmModel(text)).toThrow(cause));
});

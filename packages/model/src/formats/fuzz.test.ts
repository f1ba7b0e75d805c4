import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { damaged, runs, valueOrClearError } from '../../test/fuzz.js';
import libsvmCases from './fixtures/libsvm.json';
import { readLibsvm, readLibsvmModel } from './index.js';

const TOKENS = [
  ...' \n\r\t:#-+.,e0',
  'qid:',
  '99999999',
  '2147483648',
  '1e999',
  'nan',
  '\0',
  'é',
  'SV',
];

describe('fuzzing', () => {
  it('reads every number of LIBSVM data exactly', () => {
    const spelt = fc
      .tuple(fc.double({ noNaN: true, min: -1e300, max: 1e300 }), fc.integer({ min: 1, max: 21 }))
      .map(([value, digits]) => value.toPrecision(digits));
    const decimal = fc.stringMatching(/^-?\d{1,18}\.\d{0,24}$/);
    const property = fc.property(fc.array(fc.oneof(spelt, decimal), { minLength: 1 }), (texts) => {
      const { X } = readLibsvm(`1 ${texts.map((text, at) => `${at + 1}:${text}`).join(' ')}`);
      expect([...X.values]).toEqual(texts.map(Number));
    });
    fc.assert(property, runs(300));
  });

  it('gives rows or a clear error for damaged LIBSVM data', () => {
    const property = fc.property(damaged([libsvmCases[0].test], TOKENS), (text) => {
      const data = valueOrClearError(() => readLibsvm(text));
      if (!data) return;
      expect(data.X.values.every(Number.isFinite)).toBe(true);
      expect(data.y?.length ?? data.X.rows).toBe(data.X.rows);
    });
    fc.assert(property, runs(1000));
  });

  it('gives a model that predicts, or a clear error, for a damaged LIBSVM model', () => {
    const { X } = readLibsvm(libsvmCases[0].test);
    const models = libsvmCases.map(({ model }) => model);
    const property = fc.property(damaged(models, TOKENS), (text) => {
      const predictions = valueOrClearError(() => readLibsvmModel(text).core.predict(X));
      if (predictions) expect(predictions).toHaveLength(X.rows);
    });
    fc.assert(property, runs(500));
  });

  it.each([0, 1])('allocates nothing for a huge index in model %i', (at) => {
    const text = libsvmCases[at].model.replace(/ \n$/, ' 99999999:1\n');
    const { X } = readLibsvm('1 1:1 99999999:1\n');
    expect(valueOrClearError(() => readLibsvmModel(text).core.predict(X))).toHaveLength(1);
  });
});

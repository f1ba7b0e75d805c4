import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { damaged, runs, valueOrClearError } from '../../test/fuzz.js';
import { loadTableModel, readTable, trainTable, writeCsv } from './index.js';

const RECORDS = Array.from({ length: 12 }, (_, i) => ({
  kind: i % 2 ? 'a' : 'b',
  mass: i * 1.5,
  day: `2024-01-${10 + i}`,
  site: ['x, y', 'z', 'NA'][i % 3],
  at: [i, 1],
}));
const CSV = writeCsv([
  Object.keys(RECORDS[0]),
  ...RECORDS.map((row) => Object.values({ ...row, at: `[${row.at}]` })),
]);
const JSON_LINES = RECORDS.map((record) => JSON.stringify(record)).join('\n');
const TOKENS = [...',;"\n\r\t .-/[]{}:\0é', 'NA', '1e308', '1e999', 'null', 'Total', '__proto__'];

function expectFiniteFeatures(table) {
  const training = valueOrClearError(() => trainTable(table(), { target: 'kind' }));
  if (!training) return;
  expect(training.X.values.every(Number.isFinite)).toBe(true);
  const saved = loadTableModel(JSON.parse(JSON.stringify(training.model)));
  expect(saved.labelled(table())).toEqual({ X: training.X, y: training.y });
}

describe('fuzzing', () => {
  it('gives a model or a clear error for a damaged table', () => {
    const property = fc.property(damaged([CSV, JSON_LINES], TOKENS), (text) =>
      expectFiniteFeatures(() => readTable(text)),
    );
    fc.assert(property, runs(400));
  });

  it('gives a model or a clear error for a column of anything', () => {
    const kinds = [
      fc.anything(),
      fc.double(),
      fc.date(),
      fc.string(),
      fc.constantFrom('1,234', '1.5', '2,5', '', '1/2/2024', '5%'),
    ];
    const column = fc.oneof(
      ...kinds.map((cell) => fc.array(cell, { minLength: 1, maxLength: 12 })),
    );
    const property = fc.property(column, (cells) =>
      expectFiniteFeatures(() =>
        RECORDS.map((record, row) => ({ ...record, odd: cells[row % cells.length] })),
      ),
    );
    fc.assert(property, runs(300));
  });
});

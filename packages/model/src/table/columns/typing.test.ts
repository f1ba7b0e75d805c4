import { describe, expect, it } from 'vitest';
import { parseDate } from '../cells/dates.js';
import { readTable } from '../read/read-table.js';
import { tableFromRecords } from '../table.js';
import { rawColumn } from './numeric.js';
import { typeColumn } from './typing.js';

const times = (count, cell) => Array.from({ length: count }, (_, row) => cell(row));
const cycle = (...cells) => times(60, (row) => cells[row % cells.length]);

function type(cells, name = 'value', spelling = {}) {
  const records = cells.map((cell) => ({ [name]: cell }));
  return typeColumn(rawColumn(tableFromRecords(records, spelling), 0), false);
}

describe('column typing', () => {
  it.each([
    ['number', 'value', cycle('1', '2.5', 'n/a', '?', '')],
    ['number', 'income', times(60, (row) => (row * 7919) % 1000)],
    ['number', 'year', times(60, (row) => 1950 + row)],
    ['number', 'paid', times(60, (row) => (row * 7919) % 1000)],
    ['category', 'doors', cycle('2', '3', '4', '5more')],
    [
      'category',
      'answer',
      cycle('I do not agree at all', 'I agree with all of it', 'I do not know'),
    ],
    ['category', 'ticked', cycle('1', '')],
    ['boolean', 'value', cycle('Yes', 'no', 'TRUE')],
    ['boolean', 'value', cycle(true, false)],
    ['date', 'value', cycle('2024-01-31', '2023-05-01 10:30')],
    ['date', 'value', cycle(new Date(0), new Date(1e12))],
    ['vector', 'value', cycle([1, 2], Float32Array.of(3, 4), null)],
  ])('takes %s column %s as such', (use, name, cells) => {
    expect(type(cells, name).use).toBe(use);
  });

  it.each([
    [/constant/, 'value', cycle('same', 'Same ')],
    [/constant/, 'value', cycle(3)],
    [/empty/, 'value', cycle('', 'NA')],
    [/row counter/, 'n', times(60, (row) => row + 1)],
    [/row counter/, 'n', times(60, (row) => (row * 7) % 60)],
    [/identifier/, 'customerId', times(60, (row) => row * 7919)],
    [/identifier/, 'name', times(60, (row) => `person${row}`)],
    [/free text/, 'remark', times(60, (row) => `seen at the shore on day ${row % 20}`)],
    [/nested/, 'value', cycle({ a: 1 }, ['x'])],
  ])('leaves out %s', (detail, name, cells) => {
    expect(type(cells, name)).toEqual({ use: 'left out', detail: expect.stringMatching(detail) });
  });

  it('reports a stray word with its line, however few values the numbers take', () => {
    for (const cell of [(row) => row / 7, (row) => row % 2]) {
      const table = readTable(
        `x,y\n${times(30, (row) => `${row === 8 ? 'oops' : cell(row)},a`).join('\n')}`,
      );
      expect(() => typeColumn(rawColumn(table, 0), false)).toThrow(/Line 10, column "x": "oops"/);
    }
  });

  it("takes the user's own words for missing", () => {
    const { values } = type(['1', 'oops', '-999', '2'], 'x', { missing: ['OOPS', '-999'] }).column;
    expect([...values]).toEqual([1, NaN, NaN, 2]);
  });

  it('asks about ambiguous numbers and dates, unless another cell settles them', () => {
    const first = (cells, spelling) => type(cells, 'x', spelling).column.values[0];
    expect(() => first(['1,234', '5'])).toThrow(/`decimal` option/);
    expect(first(['1,234', '5'], { decimal: '.' })).toBe(1234);
    expect(first(['1,234', '5,5'])).toBe(1.234);
    expect(first(['1,234', '1,234,567'])).toBe(1234);
    expect(() => first(['01/02/1970', '03/04/1970'])).toThrow(/`dateOrder` option/);
    expect(first(['01/02/1970', '13/04/1970'])).toBe(31);
    expect(first(['01/02/1970', '04/13/1970'])).toBe(1);
  });

  it('keeps letter case where it tells short codes apart', () => {
    expect(type(cycle('AA', 'Aa', 'aa')).column.values.keys).toHaveLength(3);
    expect(type(cycle('M', 'm', 'F', 'f')).column.values.keys).toHaveLength(2);
  });

  it('reads one day in every common spelling', () => {
    const day = Date.UTC(2024, 0, 31) / 86_400_000;
    const spellings = [
      '2024-01-31',
      '2024/1/31',
      '31.01.2024',
      '31/1/24',
      '31 Jan 2024',
      '31-Jan-24',
    ];
    spellings.push('January 31st, 2024', '2024-01-31T02:00:00+02:00', '31/01/2024 12:00 AM');
    expect(spellings.map((text) => parseDate(text, 'dmy'))).toEqual(spellings.map(() => day));
    for (const text of ['2023-02-29', '1.2.10']) expect(parseDate(text, 'dmy')).toBeNaN();
  });
});

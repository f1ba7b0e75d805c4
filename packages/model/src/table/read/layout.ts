import Papa from 'papaparse';
import { quote } from '../../formats/bytes.js';
import { parseNumber } from '../cells/numbers.js';
import { missingTest, tidy } from '../cells/text.js';

/** How many rows at the top of a file decide its layout. */
export const SAMPLE_ROWS = 60;

export const isBlank = (cell: string): boolean => cell.trim() === '';

const isNumber = (cell: string): boolean =>
  !Number.isNaN(parseNumber(cell, '.')) || !Number.isNaN(parseNumber(cell, ','));

/** The commonest row length above 1, and how many rows have it. */
function usualWidth(rows: readonly string[][]): { width: number; count: number } {
  const counts = new Map<number, number>();
  let usual = { width: 1, count: 0 };
  for (const { length: width } of rows) {
    const count = (counts.get(width) ?? 0) + 1;
    counts.set(width, count);
    if (width > 1 && count >= usual.count) usual = { width, count };
  }
  return usual;
}

/**
 * The separator that gives the most rows one length. The parser's own guess asks every row to
 * agree, which a title above semicolons and decimal commas defeats.
 */
export function findDelimiter(text: string): string {
  const top = text.slice(0, 2 ** 22);
  let best = { delimiter: ',', count: 0 };
  for (const delimiter of ['\t', ';', '|', ',']) {
    const config = { delimiter, newline: '\n', preview: SAMPLE_ROWS, fastMode: false } as const;
    const rows = Papa.parse<string[]>(top, config).data.filter((row) => !row.every(isBlank));
    const { count } = usualWidth(rows);
    if (count > best.count && count * 4 >= rows.length) best = { delimiter, count };
  }
  return best.delimiter;
}

/** Where a table starts among the first non-blank rows of a file, and what its columns are called. */
export interface Header {
  /** The rows above the table: a title, export details, names of groups of columns. */
  readonly skipped: number;
  /** False when the first row is data already. */
  readonly named: boolean;
  /** Blank for a column that has no name. */
  readonly names: string[];
}

export function findHeader(rows: readonly string[][]): Header {
  const isMissing = missingTest();
  // The first cell counts as filled, because a column of row labels often has no name.
  const filled = rows.map((row) => row.filter((cell, at) => at === 0 || !isMissing(cell)).length);
  const fullest = Math.max(...filled);
  const { width, count } = usualWidth(rows);
  const isWide = (at: number): boolean =>
    count * 2 < rows.length || (filled[at] > fullest / 2 && rows[at].length >= width - 1);
  const firstData = rows.findIndex(
    (row, at) => isWide(at) && row.length >= width && row.some(isNumber),
  );

  // The header is the fullest row above the data. Without numbers, data starts anywhere.
  let skipped = -1;
  for (let at = 0; at < (firstData < 0 ? rows.length : firstData); at++) {
    if (isWide(at) && (skipped < 0 || filled[at] > filled[skipped])) skipped = at;
    if (firstData < 0 && skipped >= 0 && !rows[skipped].slice(1).some(isBlank)) break;
  }
  // A sparse row of data can have a header of numbers above it, but never a title.
  if (skipped < 0) skipped = Math.max(firstData, 0);

  const names = rows[skipped].map(tidy);
  if (looksLikeData(names)) return { skipped, named: false, names: names.map(() => '') };
  names[0] = names[0].replace(/^# (?=\S)/, '');
  // R writes no name above its row labels.
  const below = rows.slice(skipped + 1);
  const isShort = below.every((row) => row.length === names.length + 1);
  const counts = below.every((row, at) => row[0] === String(at + 1));
  if (below.length > 1 && isShort && counts) names.unshift('');
  checkDistinct(names);
  return { skipped, named: true, names };
}

/** Years and positions can be names; fractions and repeated numbers cannot. */
function looksLikeData(names: readonly string[]): boolean {
  const numbers = names.filter(isNumber);
  if (numbers.length * 2 < names.length) return false;
  const values = numbers.map((name) => parseNumber(name.replace(',', '.'), '.'));
  const ascends = values.every((value, at) => at === 0 || value > values[at - 1]);
  const descends = values.every((value, at) => at === 0 || value < values[at - 1]);
  return values.length > 8 ? !ascends && !descends : !ascends || !values.every(Number.isInteger);
}

function checkDistinct(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) throw new RangeError(`Two columns are named ${quote(name)}: rename one.`);
    if (name !== '') seen.add(name);
  }
}

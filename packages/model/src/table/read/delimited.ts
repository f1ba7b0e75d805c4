import type { Steps } from '@svm/kernels/runtime';
import Papa from 'papaparse';
import { quote } from '../../formats/bytes.js';
import { decimalEvidence, type DecimalMark } from '../cells/numbers.js';
import { checkTableSize } from '../limits.js';
import type { Spelling, Table } from '../table.js';
import { findDelimiter, findHeader, isBlank, SAMPLE_ROWS } from './layout.js';

const BATCH_CHARACTERS = 2 ** 19;
const TOTAL = /^\s*(grand total|totals?|sum|average|mean)\s*:?\s*$/i;

/** Consecutive non-blank rows, and the line on which each starts. */
interface Batch {
  readonly rows: string[][];
  readonly lines: number[];
}

/** Reads CSV and its relatives. `text` has line feeds alone, and no NUL. */
export function* readDelimited(text: string, spelling: Spelling): Steps<Table> {
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  if (declared) text = text.slice(declared[0].length - 1);
  const delimiter = declared?.[1] ?? findDelimiter(text);
  const notes: string[] = [];
  const lines: number[] = [];
  let names: string[] | undefined;
  let usualDecimal: DecimalMark | undefined;
  let last: string[] = [];
  // A string for each cell would take ten times the file's size, so a batch of a column is one.
  let packed: string[][] = [];

  for (const batch of batches(dropSpacesBeforeQuotes(text, delimiter), delimiter)) {
    if (!names) {
      checkTableSize(1, batch.rows[0].length);
      names = takeHeader(batch, notes);
      usualDecimal = decimalEvidence(batch.rows.flat()).mark;
      packed = names.map(() => []);
    }
    const { rows } = batch;
    checkTableSize(lines.length + rows.length, names.length);
    checkWidths(batch, names, delimiter);
    if (rows.length === 0) continue;
    packed.forEach((parts, column) => parts.push(rows.map((row) => row[column]).join('\0')));
    for (const line of batch.lines) lines.push(line);
    last = rows[rows.length - 1];
    yield;
  }
  if (!names) throw new RangeError('The file is empty.');

  const unpack = (column: number): string[] => {
    const cells = packed[column].join('\0').split('\0');
    cells.length = lines.length;
    return cells;
  };
  if (isTotalRow(last, unpack)) notes.push(`Skipped the totals on line ${lines.pop()}.`);
  const kept = [...names.keys()].filter((at) => names[at] !== '' || !unpack(at).every(isBlank));
  return {
    names: kept.map((at) => names[at] || `column${at + 1}`),
    rows: lines.length,
    spelling,
    notes,
    delimiter,
    usualDecimal,
    cells: (column) => unpack(kept[column]),
    place: (row) => `Line ${lines[row]}`,
  };
}

/** The parser sees an opening quote only right after the separator. */
function dropSpacesBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(`${delimiter} "`) && !text.includes(`${delimiter}  "`)) return text;
  return text.replace(/"[^"]*"| +/g, (match: string, at: number) =>
    match[0] === ' ' && text[at - 1] === delimiter && text[at + match.length] === '"' ? '' : match,
  );
}

function* batches(text: string, delimiter: string): Generator<Batch> {
  let [start, line, size] = [0, 1, BATCH_CHARACTERS];
  while (start < text.length) {
    const lineEnd = text.indexOf('\n', start + size);
    const end = lineEnd < 0 ? text.length : lineEnd;
    const part = text.slice(start, end);
    const { data, errors } = Papa.parse<string[]>(part, { delimiter, newline: '\n' });
    const cutInQuotes = errors.length > 0 && errors[0].code === 'MissingQuotes';
    if (end < text.length && (cutInQuotes || data.length < SAMPLE_ROWS)) {
      size *= 2;
      continue;
    }
    const batch: Batch = { rows: [], lines: [] };
    const hasQuotes = part.includes('"');
    data.forEach((row, at) => {
      if (at === errors[0]?.row) {
        throw new RangeError(`Line ${line}: a quote opens a cell, and none closes it at its end.`);
      }
      if (!row.every(isBlank) && !row[0].startsWith('```')) {
        batch.rows.push(row);
        batch.lines.push(line);
      }
      line++;
      if (!hasQuotes) return;
      for (const cell of row) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    });
    if (batch.rows.length > 0) yield batch;
    start = end + 1;
  }
}

/** Removes the header and whatever is above it from the first batch. */
function takeHeader({ rows, lines }: Batch, notes: string[]): string[] {
  const { skipped, named, names } = findHeader(rows.slice(0, SAMPLE_ROWS));
  if (skipped > 0)
    notes.push(`Skipped what is above the table, which starts on line ${lines[skipped]}.`);
  if (!named)
    notes.push(`There is no header, so the columns are column1 to column${names.length}.`);
  rows.splice(0, skipped + Number(named));
  lines.splice(0, skipped + Number(named));
  return names;
}

function checkWidths({ rows, lines }: Batch, names: readonly string[], delimiter: string): void {
  let required = names.length;
  while (required > 0 && names[required - 1] === '' && names[0] + names[1] !== '') required--;
  rows.forEach((row, at) => {
    if (row.length === names.length) return;
    if (row.length >= required && row.slice(names.length).every(isBlank)) return;
    throw new RangeError(
      `Line ${lines[at]}: expected ${required} cells separated by ${quote(delimiter)}, ` +
        `found ${row.length} in ${quote(row.join(delimiter))}.`,
    );
  });
}

/** A last row that opens with "Total", in a column where no other row says so. */
function isTotalRow(row: readonly string[], cells: (column: number) => string[]): boolean {
  const column = row.findIndex((cell) => !isBlank(cell));
  if (column < 0 || !TOTAL.test(row[column])) return false;
  const others = cells(column).slice(0, -1);
  return others.length > 1 && !others.some((cell) => TOTAL.test(cell));
}

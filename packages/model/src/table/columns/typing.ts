import { quote } from '../../formats/bytes.js';
import { cellText, missingTest } from '../cells/text.js';
import { checkLimit, TABLE_LIMITS } from '../limits.js';
import { mergedSpellings, MISSING, readCategories, type Categories } from './categories.js';
import { readColumn, type Column, type NumberType } from './column.js';
import { identifierKind, isNamedLikeId, uselessText } from './identifiers.js';
import {
  asVector,
  readDates,
  readNumbers,
  settled,
  type RawColumn,
  type Reading,
} from './numeric.js';

/** What became of a column, and why. */
export interface Typing {
  /** Absent when the column is left out. */
  readonly column?: Column;
  readonly use: 'number' | 'date' | 'category' | 'boolean' | 'vector' | 'left out';
  readonly detail: string;
}

const leftOut = (detail: string): Typing => ({ use: 'left out', detail });

const OR_COLUMN = ', or name the column in the `categorical` option or the `drop` option';

/** Decides what a column holds. `isAlone` keeps a table's only feature from passing for a counter. */
export function typeColumn(raw: RawColumn, isAlone: boolean): Typing {
  const { name } = raw;
  const sample = presentSample(raw);
  if (sample.length === 0) return leftOut('empty');

  const vectors = sample.map(asVector).filter((vector) => vector !== undefined);
  const widths = vectors.map((vector) => vector.length).filter(Boolean);
  if (widths.length > 0 && vectors.length * 2 > sample.length) {
    const width = widths.sort((a, b) => a - b)[widths.length >> 1];
    const column = readColumn(raw, { kind: 'vector', name, width });
    return { column, use: 'vector', detail: `${width} features at their own scale` };
  }
  const isNested = (cell: unknown): boolean => typeof cell === 'object' && !(cell instanceof Date);
  if (sample.every(isNested)) return leftOut('nested values');

  // The sample spares a column of text from being read in full as numbers and as dates.
  const probe = { ...raw, cells: sample };
  if (readNumbers(probe).strays.length < sample.length) {
    const reading = readNumbers(raw);
    if (isMeantAsNumbers(raw, reading)) {
      const identifies =
        isAlone && !isNamedLikeId(name) ? undefined : identifierKind(name, reading.numbers);
      if (identifies) return leftOut(identifies);
      return measured(raw, { kind: 'number', name, decimal: reading.decimal }, reading);
    }
  }
  if (readDates(probe).strays.length * 2 < sample.length) {
    const reading = readDates(raw);
    return measured(raw, { kind: 'date', name, dateOrder: reading.dateOrder }, reading);
  }
  const categories = readCategories(raw, 'feature');
  const useless = uselessText(categories);
  return useless ? leftOut(useless) : categoryColumn(raw, categories);
}

/** Up to a thousand cells that are not missing, from all parts of the column. */
function presentSample({ table, cells }: RawColumn): unknown[] {
  const isMissing = missingTest(table.spelling.missing);
  const stride = Math.ceil(cells.length / 1000);
  const sample: unknown[] = [];
  for (let row = 0; row < cells.length; row++) {
    if (isMissing(cells[row])) continue;
    sample.push(cells[row]);
    row += stride - 1;
  }
  return sample;
}

/** The number of distinct values that are not NaN, counted as far as `limit`. */
function countDistinct(numbers: ArrayLike<number>, limit: number): number {
  const seen = new Set<number>();
  for (let row = 0; row < numbers.length && seen.size < limit; row++) {
    if (!Number.isNaN(numbers[row])) seen.add(numbers[row]);
  }
  return seen.size;
}

function countMissing(numbers: Float64Array): number {
  let count = 0;
  for (let row = 0; row < numbers.length; row++) if (Number.isNaN(numbers[row])) count++;
  return count;
}

/** Tells numbers with stray words from codes such as `1`, `2`, `3+` or ticket numbers. */
export function isMeantAsNumbers(raw: RawColumn, { numbers, strays }: Reading): boolean {
  if (strays.length === 0) return true;
  const read = numbers.length - countMissing(numbers);
  const isVaried = countDistinct(numbers, 13) > 12;
  if (isVaried && isNamedLikeId(raw.name) && strays.length > 2) return false;
  if ((strays.length <= 2 && read > strays.length) || strays.length * 50 <= read) return true;
  const distinctWords = new Set(strays.slice(0, 1000).map((row) => cellText(raw.cells[row]))).size;
  return isVaried && (strays.length * 10 <= read || distinctWords <= 3);
}

function measured(raw: RawColumn, type: NumberType, reading: Reading): Typing {
  const values = settled(raw, reading, type.kind, OR_COLUMN);
  const missing = countMissing(values);
  if (countDistinct(values, 2) < 2) {
    // Ones among blanks are ticks in a box.
    return missing > 1 && values.includes(1) ? categoryColumn(raw) : leftOut('constant');
  }
  const detail = missing > 0 ? `${missing} missing, filled with the mean` : '';
  return { column: { ...type, values }, use: type.kind, detail };
}

/** A column taken as categories, whatever it holds. */
export function categoryColumn(
  raw: RawColumn,
  values: Categories = readCategories(raw, 'feature'),
): Typing {
  const { keys, counts, matching } = values;
  const { name } = raw;
  const remedy = 'Leave it out with the `drop` option.';
  checkLimit(keys.length, TABLE_LIMITS.categories, `Categories in column ${quote(name)}`, remedy);
  const missing = counts[keys.indexOf(MISSING)] ?? 0;
  return {
    column: { kind: 'category', name, matching, values },
    use: matching === 'boolean' ? 'boolean' : 'category',
    detail:
      `${keys.length - Number(missing > 0)} values, one-hot` +
      (missing > 0 ? `; ${missing} missing, as one more value` : '') +
      mergedSpellings(values),
  };
}

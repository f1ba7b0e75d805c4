import { quote } from '../../formats/bytes.js';
import { dateEvidence, parseDate, type DateOrder } from '../cells/dates.js';
import { decimalEvidence, parseNumber, type DecimalMark } from '../cells/numbers.js';
import { cellText, missingTest } from '../cells/text.js';
import type { Table } from '../table.js';

/** One column's cells, with what a message about them needs. */
export interface RawColumn {
  readonly table: Table;
  readonly name: string;
  readonly cells: readonly unknown[];
}

/** A column read as numbers, NaN where a cell is missing or unreadable. */
export interface Reading {
  readonly numbers: Float64Array;
  /** The rows whose cells are neither readable nor missing. */
  readonly strays: readonly number[];
  /** A cell that could mean two things, with the option that settles it. */
  readonly doubt?: { readonly row: number; readonly cause: string };
}

export function rawColumn(table: Table, column: number): RawColumn {
  return { table, name: table.names[column], cells: table.cells(column) };
}

export function cellError({ table, name, cells }: RawColumn, row: number, cause: string): Error {
  const cell = quote(cellText(cells[row]));
  return new RangeError(`${table.place(row)}, column ${quote(name)}: ${cell} ${cause}.`);
}

function readCells({ table, cells }: RawColumn, parse: (cell: unknown) => number): Reading {
  const isMissing = missingTest(table.spelling.missing);
  // A number such as −999 is missing only if the user says so.
  const checkAll = (table.spelling.missing?.length ?? 0) > 0;
  const numbers = new Float64Array(cells.length);
  const strays: number[] = [];
  for (let row = 0; row < cells.length; row++) {
    const value = parse(cells[row]);
    const isRead = Number.isFinite(value);
    if (isRead && !(checkAll && isMissing(cells[row]))) numbers[row] = value;
    else {
      numbers[row] = NaN;
      if (!isRead && !isMissing(cells[row])) strays.push(row);
    }
  }
  return { numbers, strays };
}

/** Reads numbers. `trained` is the mark of the table that a model was trained on. */
export function readNumbers(
  column: RawColumn,
  trained?: DecimalMark,
): Reading & { decimal: DecimalMark } {
  const { table, cells } = column;
  const { mark, ambiguous } = decimalEvidence(cells);
  let decimal = table.spelling.decimal ?? mark ?? table.usualDecimal;
  if (!decimal && ambiguous >= 0) {
    const hasComma = cellText(cells[ambiguous]).includes(',');
    if (table.delimiter === ';') decimal = trained ?? (hasComma ? ',' : '.');
    else decimal = hasComma ? trained : '.';
  }
  const chosen = decimal ?? '.';
  const reading = readCells(column, (cell) => {
    if (typeof cell === 'string') return parseNumber(cell, chosen);
    return typeof cell === 'number' || typeof cell === 'bigint' ? Number(cell) : NaN;
  });
  const cause = 'may have a decimal comma or a thousands separator: set the `decimal` option';
  const doubt = !decimal && ambiguous >= 0 ? { row: ambiguous, cause } : undefined;
  return { ...reading, decimal: chosen, doubt };
}

/** Reads dates as days since 1970. `trained` is the order that a model was trained on. */
export function readDates(
  column: RawColumn,
  trained?: DateOrder,
): Reading & { dateOrder?: DateOrder } {
  const { order, ambiguous } = dateEvidence(column.cells);
  const dateOrder = column.table.spelling.dateOrder ?? order ?? trained;
  const cause = 'may have the day or the month first: set the `dateOrder` option to dmy or mdy';
  const doubt = !dateOrder && ambiguous >= 0 ? { row: ambiguous, cause } : undefined;
  return { ...readCells(column, (cell) => parseDate(cell, dateOrder ?? 'dmy')), dateOrder, doubt };
}

/** The numbers of a reading that has no stray and no ambiguous cell. */
export function settled(
  column: RawColumn,
  { numbers, strays, doubt }: Reading,
  expected: 'number' | 'date',
  otherRemedy = '',
): Float64Array {
  if (strays.length > 0) {
    const others = strays.length > 1 ? ` (the first of ${strays.length} such cells)` : '';
    const remedy = `Correct it, or name it in the \`missing\` option${otherRemedy}`;
    throw cellError(column, strays[0], `is not a ${expected}${others}. ${remedy}`);
  }
  if (doubt) throw cellError(column, doubt.row, doubt.cause);
  return numbers;
}

/** The numbers of a cell that holds an array of them, in JSON or as JSON text. */
export function asVector(cell: unknown): ArrayLike<number> | undefined {
  if (typeof cell === 'string' && /^\[\s*-?\d/.test(cell)) {
    try {
      cell = JSON.parse(cell);
    } catch {
      return undefined;
    }
  }
  const isList = Array.isArray(cell) || (ArrayBuffer.isView(cell) && 'length' in cell);
  return isList && (cell as unknown[]).every(Number.isFinite) ? (cell as number[]) : undefined;
}

/** Reads arrays of `width` numbers. A missing cell is undefined. */
export function readVectors(column: RawColumn, width: number): (ArrayLike<number> | undefined)[] {
  const isMissing = missingTest(column.table.spelling.missing);
  return column.cells.map((cell, row) => {
    const vector = asVector(cell);
    if (vector?.length === width) return vector;
    if (vector?.length === 0 || isMissing(cell)) return undefined;
    const cause = vector
      ? `has ${vector.length} numbers, not`
      : 'is not an array of numbers of length';
    throw cellError(column, row, `${cause} ${width}`);
  });
}

import { closest, distance } from 'fastest-levenshtein';
import { quote } from '../formats/bytes.js';
import type { DateOrder } from './cells/dates.js';
import type { DecimalMark } from './cells/numbers.js';
import { checkTableSize } from './limits.js';

/** How a table spells its values, where the cells alone cannot tell. */
export interface Spelling {
  /** The decimal mark. Default: whichever the numbers show. */
  readonly decimal?: DecimalMark;
  /** How to read 01/02/2024. Default: whichever the column's dates show. */
  readonly dateOrder?: DateOrder;
  /** More words that mean a missing value, beside `NA`, `n/a`, `null`, `?` and the like. */
  readonly missing?: readonly string[];
}

/** Named columns of cells, as they were given. */
export interface Table {
  readonly names: readonly string[];
  readonly rows: number;
  readonly spelling: Spelling;
  /** What the reader skipped or assumed, one sentence each. */
  readonly notes: readonly string[];
  /** The separator of a delimited file, whose cells are all text. */
  readonly delimiter?: string;
  /** The decimal mark that the file's numbers show, taken together. */
  readonly usualDecimal?: DecimalMark;
  /** The cells of the column at this position. */
  cells(column: number): unknown[];
  /** Where a row is, for a message: `Line 7` or `Record 5`. */
  place(row: number): string;
}

/** A table, or an array of records such as `{ species: 'Adelie', mass: 3750 }`. */
export type TableInput = Table | readonly object[];

/** Views records as a table. A field that a record lacks is a missing cell. */
export function tableFromRecords(records: readonly object[], spelling: Spelling = {}): Table {
  return recordTable(records, spelling, (row) => `Record ${row}`);
}

export function recordTable(
  records: readonly unknown[],
  spelling: Spelling,
  place: (row: number) => string,
): Table {
  const fields = new Set<string>();
  for (let row = 0; row < records.length; row++) {
    const record = records[row];
    if (typeof record !== 'object' || record === null || Array.isArray(record)) {
      throw new TypeError(`${place(row)}: expected an object with one field for each column.`);
    }
    for (const field of Object.keys(record)) fields.add(field);
    checkTableSize(records.length, fields.size);
  }
  const names = [...fields];
  return {
    names,
    rows: records.length,
    spelling,
    notes: [],
    place,
    cells: (column) =>
      (records as Record<string, unknown>[]).map((record) =>
        Object.hasOwn(record, names[column]) ? record[names[column]] : undefined,
      ),
  };
}

export function toTable(input: TableInput): Table {
  if (Array.isArray(input)) return tableFromRecords(input as readonly object[]);
  if (typeof (input as Table | undefined)?.cells === 'function') return input as Table;
  throw new TypeError('Expected a table from readTable, or an array of records.');
}

/** The given rows of a table, which keep their places in messages. */
export function selectRows(table: Table, rows: readonly number[]): Table {
  if (rows.length === table.rows) return table;
  return {
    ...table,
    rows: rows.length,
    place: (row) => table.place(rows[row]),
    cells(column): unknown[] {
      const cells = table.cells(column);
      return rows.map((row) => cells[row]);
    },
  };
}

/** A column's name without case, spaces and punctuation: `Body Mass (g)` is `body_mass_g`. */
function nameKey(name: string): string {
  const folded = name.normalize('NFKC').toLowerCase();
  return folded.replace(/[\s_.()[\]-]/g, '') || folded;
}

const positions = new WeakMap<readonly string[], Map<string, number[]>>();

function columnsNamed(names: readonly string[], name: string): number[] {
  let byKey = positions.get(names);
  if (!byKey) {
    positions.set(names, (byKey = new Map<string, number[]>()));
    for (const [column, key] of names.map(nameKey).entries()) {
      byKey.set(key, [...(byKey.get(key) ?? []), column]);
    }
  }
  const alike = byKey.get(nameKey(name)) ?? [];
  const exact = alike.filter((column) => names[column] === name);
  return exact.length > 0 ? exact : alike;
}

export function hasColumn(table: Table, name: string): boolean {
  return columnsNamed(table.names, name).length > 0;
}

/**
 * The position of a column, whatever its letter case, spaces and punctuation. Throws a `RangeError`
 * that suggests the nearest name when there is none.
 */
export function findColumn(table: Table, name: string): number {
  if (typeof name !== 'string') throw new TypeError("A column's name must be a string.");
  const { names } = table;
  const found = columnsNamed(names, name);
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    throw new RangeError(`${quote(name)} could be ${listNames(found.map((at) => names[at]))}.`);
  }
  const nearest = names.length > 0 ? closest(name, names) : '';
  const isNear =
    distance(nameKey(name), nameKey(nearest)) <=
    Math.max(Math.min(2, name.length - 2), name.length / 3);
  throw new RangeError(
    `There is no column ${quote(name)}. ` +
      (isNear ? `Did you mean ${quote(nearest)}?` : `The columns are ${listNames(names)}.`),
  );
}

/** The first few names, quoted. */
export function listNames(names: readonly string[], most = 20): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).map(quote).join(', ') + more;
}

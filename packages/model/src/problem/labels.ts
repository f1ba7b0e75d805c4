import { isList } from '@svm/kernels';

/** A class's name. The labels of one model are all of one type. */
export type Label = string | number | boolean;

/** True for a string, a finite number or a boolean. */
export function isLabel(value: unknown): value is Label {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Throws unless `values` is an array with one entry for each row of X. */
export function checkLength(name: string, values: unknown, rows: number): void {
  if (!isList(values)) throw new TypeError(`${name} must be an array with one entry for each row`);
  if (values.length !== rows) {
    throw new RangeError(`X has ${rows} rows, but ${name} has ${values.length} entries`);
  }
}

/** A checked copy of one finite number for each row. */
export function toNumbers(name: string, values: unknown, rows: number): Float64Array {
  checkLength(name, values, rows);
  const numbers = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    const value = (values as ArrayLike<unknown>)[row];
    if (!Number.isFinite(value)) throw badEntry(name, value, row, 'a finite number');
    numbers[row] = value as number;
  }
  return numbers;
}

function badEntry(name: string, value: unknown, row: number, wanted: string): Error {
  const Fault = typeof value === 'number' ? RangeError : TypeError;
  return new Fault(`${name} has ${show(value)} at row ${row}, not ${wanted}`);
}

/** The sorted classes, and each row's position among them. */
export function encodeLabels(
  y: ArrayLike<Label>,
  rows: number,
): { classes: Label[]; codes: Float64Array } {
  checkLength('y', y, rows);
  const seen = new Map<Label, number>();
  const codes = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    const label = y[row];
    let code = seen.get(label);
    if (code === undefined) {
      if (!isLabel(label)) throw badEntry('y', label, row, 'a string, finite number or boolean');
      if (typeof label !== typeof y[0]) {
        throw badEntry('y', label, row, `a ${typeof y[0]} like ${show(y[0])} at row 0`);
      }
      seen.set(label, (code = seen.size));
    }
    codes[row] = code;
  }
  const classes = [...seen.keys()].sort((a, b) => (a < b ? -1 : 1));
  const rank = new Int32Array(classes.length);
  classes.forEach((label, at) => (rank[seen.get(label)!] = at));
  for (let row = 0; row < rows; row++) codes[row] = rank[codes[row]];
  return { classes, codes };
}

import Papa from 'papaparse';

// What a spreadsheet would run: anything that opens with one of its operators, but for a number.
const FORMULA = /^(?![-+]?(\d[\d.,]*|\.\d+)(e[-+]?\d+)?$)(\s*[-+=@]|[\t\r])/i;

/** Writes rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe first. */
export function writeCsv(rows: readonly (readonly unknown[])[]): string {
  return `${Papa.unparse(rows as unknown[][], { newline: '\n', escapeFormulae: FORMULA })}\n`;
}

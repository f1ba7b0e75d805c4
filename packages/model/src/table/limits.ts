/** The largest table that is read or trained on. Past a limit comes an error that names it. */
export const TABLE_LIMITS = {
  /** Columns in a table. */
  columns: 100_000,
  /** Rows × columns of a table, and stored values of the matrix made from it. */
  cells: 250_000_000,
  /** Distinct values in a column of categories. */
  categories: 10_000,
} as const;

/** Throws when `count` is past `limit`. `what` says what was counted. */
export function checkLimit(count: number, limit: number, what: string, remedy = ''): void {
  if (count <= limit) return;
  throw new RangeError(
    `${what}: ${count.toLocaleString('en')}, past the limit of ${limit.toLocaleString('en')}.${remedy && ' '}${remedy}`,
  );
}

export function checkTableSize(rows: number, columns: number): void {
  checkLimit(columns, TABLE_LIMITS.columns, 'Columns in the table');
  checkLimit(rows * columns, TABLE_LIMITS.cells, 'Cells in the table');
}

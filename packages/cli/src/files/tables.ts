// Everything that the commands need for tables, so that LIBSVM data runs none of it.
import { findColumn, readTable, type Spelling, type Table } from '@svm/model/table';
import { warn } from '../terminal/print.js';

export {
  cellText,
  featureNames,
  findColumn,
  importSklearnTable,
  loadTableModel,
  tableModelToLibsvm,
  trainTable,
  writeCsv,
} from '@svm/model/table';

/** Reads a table, and tells the user of anything that it skipped. */
export function openTable(bytes: Uint8Array, { missing, decimal, dateOrder }: Spelling): Table {
  const table = readTable(bytes, { missing, decimal, dateOrder });
  table.notes.forEach(warn);
  return table;
}

/** Splits `a,b` into names, unless a column has that very name. */
export function columnList(table: Table, flags: readonly string[] = []): string[] {
  return flags
    .flatMap((flag) => (table.names.includes(flag) ? flag : flag.split(',')))
    .map((name) => table.names[findColumn(table, name.trim())]);
}

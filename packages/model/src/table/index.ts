export type { DateOrder } from './cells/dates.js';
export type { DecimalMark } from './cells/numbers.js';
export { cellText } from './cells/text.js';
export { writeCsv } from './csv.js';
export { importSklearnTable, tableModelToLibsvm } from './interchange.js';
export type { ColumnDecision, ColumnRoles } from './plan.js';
export { featureNames, type Feature } from './prepare/features.js';
export { readTable, readTableAsync } from './read/read-table.js';
export { loadTableModel, type TableModel } from './table-model.js';
export {
  findColumn,
  tableFromRecords,
  type Spelling,
  type Table,
  type TableInput,
} from './table.js';
export {
  trainTable,
  trainTableAsync,
  type TableTraining,
  type TrainTableOptions,
} from './train-table.js';
export type { CoreModel } from './table-model.js';

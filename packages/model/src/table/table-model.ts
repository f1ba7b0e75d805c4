import { range, type Kernel, type Rows } from '@svm/kernels';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import { quote } from '../formats/bytes.js';
import { loadModel, type Label, type Model } from '../index.js';
import { isClassifier } from '../problem/kinds.js';
import { MATCHINGS, type Matching } from './columns/categories.js';
import { readColumn, type Column } from './columns/column.js';
import { cellError, rawColumn, readNumbers, settled } from './columns/numeric.js';
import { labelReader, rowsWithTarget } from './columns/target.js';
import { encode, widthOf, type Prepared } from './prepare/encode.js';
import { isFeature, type Feature } from './prepare/features.js';
import {
  findColumn,
  hasColumn,
  listNames,
  selectRows,
  toTable,
  type Table,
  type TableInput,
} from './table.js';

const FORMAT = 'svm-table-model';
const VERSION = 1;

/** The column that a model predicts. */
export interface TargetColumn {
  readonly name: string;
  /** How other spellings find their class. Absent when the target holds numbers. */
  readonly matching?: Matching;
}

/** A model that also takes the text items that a table prepares for a custom kernel. */
export interface CoreModel extends Model {
  predict(X: Rows | Prepared): Label[];
  predictAsync(X: Rows | Prepared, options?: { signal?: AbortSignal }): Promise<Label[]>;
  decisionFunction(X: Rows | Prepared): number[] | number[][];
  predictProba(X: Rows | Prepared): number[][];
}

/** A fitted model with the preparation of its table. Rows are matched to it by column name. */
export interface TableModel {
  /** The model of the prepared rows. */
  readonly core: CoreModel;
  readonly features: readonly Feature[];
  readonly target?: TargetColumn;
  /** The rows as `core` takes them, for its other methods. */
  prepare(rows: TableInput): Prepared;
  /** One result for each row, in order. */
  predict(rows: TableInput): Label[];
  predictAsync(rows: TableInput, options?: { signal?: AbortSignal }): Promise<Label[]>;
  /** The rows that have a true answer, prepared, and those answers. Default `target`: as in training. */
  labelled(rows: TableInput, target?: string): { X: Prepared; y: Label[] };
  toJSON(): object;
}

export function tableModel(
  core: CoreModel,
  features: readonly Feature[],
  target?: TargetColumn,
): TableModel {
  function* prepare(table: Table): Steps<Prepared> {
    const absent = features.map(({ name }) => name).filter((name) => !hasColumn(table, name));
    if (absent.length > 0 && table.rows > 0) {
      throw new RangeError(
        `The model needs ${absent.length > 1 ? 'the columns' : 'the column'} ${listNames(absent)}. ` +
          `The table has ${listNames(table.names)}.`,
      );
    }
    const columns: Column[] = [];
    const used = new Set<number>();
    for (const feature of features) {
      const position = table.rows > 0 ? findColumn(table, feature.name) : used.size;
      if (used.has(position))
        throw new RangeError(`The model needs the column ${quote(feature.name)}.`);
      used.add(position);
      const raw = rawColumn(table, position);
      const column = readColumn(raw, feature);
      if (column.kind === 'number' && (feature as { fill?: number }).fill === undefined) {
        const row = column.values.findIndex(Number.isNaN);
        if (row >= 0) throw cellError(raw, row, 'is missing, and this model cannot fill it in');
      }
      columns.push(column);
      yield;
    }
    return encode(features, columns, range(table.rows));
  }

  function labelled(input: TableInput, name = target?.name): { X: Prepared; y: Label[] } {
    if (name === undefined) throw new TypeError('Name the true answers with the `target` option.');
    const whole = toTable(input);
    const column = findColumn(whole, name);
    const table = selectRows(whole, rowsWithTarget(rawColumn(whole, column)));
    if (table.rows === 0) throw new RangeError(`No row has a value for the target ${quote(name)}.`);
    const raw = rawColumn(table, column);
    const y = isClassifier(core.type)
      ? raw.cells.map(labelReader(core.classes ?? [], target?.matching))
      : Array.from(settled(raw, readNumbers(raw), 'number'));
    return { X: drain(prepare(table)), y };
  }

  return {
    core,
    features,
    target,
    labelled,
    prepare: (rows) => drain(prepare(toTable(rows))),
    predict: (rows) => core.predict(drain(prepare(toTable(rows)))),
    predictAsync: async (rows, options) =>
      core.predictAsync(await drainAsync(prepare(toTable(rows)), options?.signal), options),
    toJSON: () => ({ format: FORMAT, version: VERSION, target, features, core: core.toJSON() }),
  };
}

/** Opens the parsed JSON of a `TableModel`. `kernels` lists the custom kernels that it names. */
export function loadTableModel(
  json: unknown,
  options?: { kernels?: readonly Kernel<never>[] },
): TableModel {
  const { format, version, target, features, core } = (json ?? {}) as Record<string, unknown>;
  if (format !== FORMAT) throw new RangeError('This is not a model that was trained on a table.');
  if (version !== VERSION) {
    throw new RangeError(
      `This table model has version ${String(version)}; this release opens ${VERSION}.`,
    );
  }
  const { name, matching } = (target ?? { name: '' }) as Partial<TargetColumn>;
  if (typeof name !== 'string' || (matching !== undefined && !MATCHINGS.includes(matching))) {
    throw new RangeError("The table model's target is damaged.");
  }
  if (!Array.isArray(features) || features.length === 0 || !features.every(isFeature)) {
    throw new RangeError("The table model's features are damaged.");
  }
  const model = loadModel(core, options);
  const width = features.reduce((sum, feature) => sum + widthOf(feature), 0);
  if (width !== (model.features ?? 1)) {
    throw new RangeError(
      `The table model prepares ${width} features, but was fitted to ${model.features}.`,
    );
  }
  return tableModel(model, features, target as TargetColumn | undefined);
}

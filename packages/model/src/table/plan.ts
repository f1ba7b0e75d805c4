import type { Steps } from '@svm/kernels/runtime';
import { quote } from '../formats/bytes.js';
import { isClassifier, type ModelType } from '../problem/kinds.js';
import { checkClassCount } from '../training/model-type.js';
import { MISSING, readCategories } from './columns/categories.js';
import { readColumn, type Column } from './columns/column.js';
import { givesAway } from './columns/leaks.js';
import { cellError, rawColumn, readNumbers, settled, type RawColumn } from './columns/numeric.js';
import { readTarget, rowsWithTarget, type Target } from './columns/target.js';
import { categoryColumn, typeColumn, type Typing } from './columns/typing.js';
import { findColumn, listNames, selectRows, type Table } from './table.js';

/** What each column is for. Names match whatever their letter case, spaces and punctuation. */
export interface ColumnRoles {
  /** The column to predict. Only a one-class model needs none. */
  readonly target?: string;
  /** Columns to leave out. */
  readonly drop?: readonly string[];
  /** Columns to take as categories, whatever they hold. */
  readonly categorical?: readonly string[];
  /** A column of row weights. Default: 1 for every row. */
  readonly weight?: string;
  /** Rows that share this column's value stay in one fold. It is not a feature. */
  readonly group?: string;
  /** The column whose raw text a custom kernel is given, in place of all features. */
  readonly item?: string;
}

/** What became of one column, and why. */
export interface ColumnDecision {
  readonly name: string;
  readonly use: Typing['use'] | 'target' | 'weight' | 'group' | 'item';
  readonly detail: string;
}

/** A table read for training: everything that does not depend on which rows a fold trains on. */
export interface Plan {
  readonly type: ModelType;
  readonly rows: number;
  readonly target?: Target & { readonly name: string };
  readonly columns: readonly Column[];
  readonly weights?: Float64Array;
  readonly groups?: Int32Array;
  readonly decisions: readonly ColumnDecision[];
  readonly warnings: readonly string[];
}

type Role = keyof ColumnRoles;

function assignRoles(table: Table, options: ColumnRoles): Map<number, Role> {
  const roles = new Map<number, Role>();
  for (const role of ['target', 'weight', 'group', 'item', 'categorical', 'drop'] as const) {
    for (const name of [options[role] ?? []].flat()) {
      const column = findColumn(table, name);
      const other = roles.get(column) ?? role;
      // A weight or a group is no feature anyway, so dropping it too is no contradiction.
      if (role === 'drop' && (other === 'weight' || other === 'group')) continue;
      if (other !== role) {
        throw new RangeError(
          `Column ${quote(name)} is named by both the \`${other}\` option and the \`${role}\` option.`,
        );
      }
      roles.set(column, role);
    }
  }
  return roles;
}

export function* planTable(whole: Table, options: ColumnRoles & { type?: ModelType }): Steps<Plan> {
  const roles = assignRoles(whole, options);
  let table = whole;
  let target: Plan['target'];
  if (options.type !== 'one-class') {
    if (options.target === undefined) {
      throw new TypeError(
        `Name the column to predict with the \`target\` option. The columns are ${listNames(whole.names)}.`,
      );
    }
    const column = findColumn(whole, options.target);
    const name = whole.names[column];
    table = selectRows(whole, rowsWithTarget(rawColumn(whole, column)));
    if (table.rows === 0) throw new RangeError(`No row has a value for the target ${quote(name)}.`);
    target = { name, ...readTarget(rawColumn(table, column), options.type) };
  }
  const type = target?.type ?? 'one-class';
  const answers = target && targetNumbers(target);

  const columns: Column[] = [];
  const decisions: ColumnDecision[] = [];
  const warnings: string[] = [];
  let weights: Plan['weights'];
  let groups: Plan['groups'];
  const isAlone = table.names.length - roles.size === 1;
  for (const [position, name] of table.names.entries()) {
    const role = roles.get(position);
    const raw = (): RawColumn => rawColumn(table, position);
    const decide = (use: ColumnDecision['use'], detail = ''): number =>
      decisions.push({ name, use, detail });
    if (role === 'weight') weights = readWeights(raw());
    if (role === 'group') groups = readGroups(raw());
    if (role === 'item') columns.push(readColumn(raw(), { kind: 'item', name }));

    if (role === 'target' && target) decide(role, describeTarget(target, whole.rows - table.rows));
    else if (role === 'target') decide('left out', 'a one-class model has no target');
    else if (role === 'drop') decide('left out', 'as asked');
    else if (role && role !== 'categorical') decide(role);
    else if (options.item !== undefined) decide('left out', 'the kernel sees only the item');
    else {
      const { column, use, detail } = role ? categoryColumn(raw()) : typeColumn(raw(), isAlone);
      decide(use, detail);
      if (column) columns.push(column);
      if (column && answers && givesAway(column, answers, isClassifier(type))) {
        warnings.push(
          `Column ${quote(name)} alone gives the target away. If it is not known when you ` +
            'predict, leave it out with the `drop` option.',
        );
      }
    }
    yield;
  }
  if (columns.length === 0) {
    const reasons = decisions
      .slice(0, 10)
      .map(({ name, use, detail }) => `${quote(name)}: ${use === 'left out' ? detail : use}`);
    throw new RangeError(`No column is left to learn from (${reasons.join('; ')}).`);
  }
  return { type, rows: table.rows, target, columns, weights, groups, decisions, warnings };
}

/** The target's values, or a code for each class. */
function targetNumbers({ type, y }: Target): number[] {
  if (!isClassifier(type)) return y as number[];
  const codes = new Map([...new Set(y)].map((label, code) => [label, code]));
  checkClassCount(codes.size);
  return y.map((label) => codes.get(label) ?? 0);
}

function describeTarget({ type, y, detail }: Target, skipped: number): string {
  const task = isClassifier(type) ? `${new Set(y).size} classes` : 'regression';
  const rows = skipped === 1 ? '1 row' : `${skipped} rows`;
  return task + detail + (skipped > 0 ? `; ${rows} without it left out` : '');
}

function readWeights(raw: RawColumn): Float64Array {
  const weights = settled(raw, readNumbers(raw), 'number');
  const row = weights.findIndex((weight) => !(weight >= 0));
  if (row >= 0) throw cellError(raw, row, 'is not a weight, which is a number from 0 up');
  return weights;
}

/** A row without a group is a group of its own. */
function readGroups(raw: RawColumn): Int32Array {
  const { codes, keys } = readCategories(raw, 'label');
  return codes.map((code, row) => (keys[code] === MISSING ? keys.length + row : code));
}

import { range } from '@svm/kernels';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import { respell } from '../training/estimator.js';
import {
  checkType,
  trainSteps,
  type Dataset,
  type Training,
  type TrainOptions,
} from '../training/train.js';
import { labelReader } from './columns/target.js';
import { planTable, type ColumnDecision, type ColumnRoles } from './plan.js';
import { encode } from './prepare/encode.js';
import { fitFeature, type Feature } from './prepare/features.js';
import { tableModel, type TableModel } from './table-model.js';
import { toTable, type TableInput } from './table.js';

/** What each column is for, and how to train. */
export type TrainTableOptions = ColumnRoles & TrainOptions;

/** A training, with what became of each column. */
export interface TableTraining extends Training<TableModel> {
  readonly columns: readonly ColumnDecision[];
}

/**
 * Trains on a table or an array of records, as `svm train` does: types the columns, prepares them
 * inside each fold, and saves the preparation with the model.
 */
export function trainTable(table: TableInput, options: TrainTableOptions): TableTraining {
  return drain(tableSteps(table, options));
}

/** `trainTable` that leaves the calling thread responsive. */
export function trainTableAsync(
  table: TableInput,
  options: TrainTableOptions,
): Promise<TableTraining> {
  return drainAsync(tableSteps(table, options), options.signal);
}

function* tableSteps(input: TableInput, options: TrainTableOptions): Steps<TableTraining> {
  const {
    target,
    drop,
    categorical,
    weight,
    group,
    item,
    type,
    standardize = true,
    ...rest
  } = options;
  checkType(type);
  if (item !== undefined && (rest.kernel?.kind ?? 'builtin') === 'builtin') {
    throw new RangeError(
      'Only a custom kernel takes text: the `item` option needs one in the `kernel` option.',
    );
  }
  const plan = yield* planTable(toTable(input), {
    target,
    drop,
    categorical,
    weight,
    group,
    item,
    type,
  });
  const { columns, weights, groups } = plan;
  const fit = (rows: ArrayLike<number>): Feature[] =>
    columns.map((column) => fitFeature(column, { rows, weights, standardize }));
  const features = fit(range(plan.rows));
  const dataset: Dataset = {
    type: plan.type,
    rows: plan.rows,
    X: encode(features, columns, range(plan.rows)),
    y: plan.target?.y,
    sampleWeight: weights,
    groups,
    prepare(train, test) {
      const inFold = fit(train);
      return { train: encode(inFold, columns, train), test: encode(inFold, columns, test) };
    },
  };
  const { name, matching } = plan.target ?? {};
  const classWeight =
    rest.classWeight && respell(rest.classWeight, labelReader([...new Set(dataset.y)], matching));
  const training = yield* trainSteps(dataset, { ...rest, classWeight });
  return {
    ...training,
    model: tableModel(
      training.model,
      features,
      name === undefined ? undefined : { name, matching },
    ),
    columns: plan.decisions,
    warnings: [...plan.warnings, ...training.warnings],
  };
}

import type { Matrix } from '@svm/kernels';
import type { Label } from '@svm/model';
import { applyRange, isLibsvmData, readLibsvm, readRange } from '@svm/model/formats';
import type { Spelling, Table } from '@svm/model/table';
import { counted } from '../terminal/format.js';
import { warn } from '../terminal/print.js';
import { readInput } from './input.js';
import { isTableModel, type SavedModel } from './models.js';

export interface RowFlags extends Spelling {
  readonly kernel?: string;
  readonly range?: string;
  readonly zeroBased?: boolean;
  readonly target?: string;
  readonly json?: boolean;
}

/** A file's rows, as a model's core takes them. */
export interface Rows {
  readonly X: Matrix | string[];
  readonly y?: Label[];
  readonly table?: Table;
}

/** Reads a file for a model. With `labelled`, only the rows that have a true answer. */
export async function readRows(
  path: string,
  model: SavedModel,
  flags: RowFlags,
  labelled: boolean,
): Promise<Rows> {
  const range = flags.range === undefined ? undefined : await readInput(flags.range, readRange);
  return readInput(path, async (bytes): Promise<Rows> => {
    if (isTableModel(model)) {
      if (range ?? flags.zeroBased)
        throw new Error('--range and --zero-based are for LIBSVM data.');
      if (isLibsvmData(bytes))
        throw new Error('This is LIBSVM data, but the model was trained on a table.');
      const table = (await import('./tables.js')).openTable(bytes, flags);
      if (!labelled) return { X: model.prepare(table), table };
      const { X, y } = model.labelled(table, flags.target);
      if (y.length < table.rows)
        warn(`Left out ${counted(table.rows - y.length, 'row')} without a target.`);
      return { X, y };
    }
    if (flags.target !== undefined)
      throw new Error('--target is for models that were trained on a table.');
    const firstIndex = flags.zeroBased ? 0 : range ? 1 : model.firstIndex;
    try {
      const { X, y } = readLibsvm(bytes, { firstIndex, cols: model.core.features });
      return { X: range ? applyRange(X, range) : X, y };
    } catch (cause) {
      if (isLibsvmData(bytes) || bytes.length === 0) throw cause;
      const reason = (cause as Error).message;
      throw new Error(`The model has no column names, so it needs LIBSVM data. ${reason}`, {
        cause,
      });
    }
  });
}

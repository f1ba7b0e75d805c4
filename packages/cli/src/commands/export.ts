import { writeLibsvmModel } from '@svm/model/formats';
import { STANDARD_STREAM } from '../files/input.js';
import { isTableModel, openModel } from '../files/models.js';
import { checkOutputs, writeOutput } from '../files/output.js';
import { listed } from '../terminal/format.js';
import { print, toJson } from '../terminal/print.js';

export interface ExportFlags {
  readonly to: 'libsvm' | 'json';
  readonly output: string;
  readonly range?: string;
  readonly json?: boolean;
}

export async function exportModel(path: string, flags: ExportFlags): Promise<void> {
  const { output } = flags;
  const model = await openModel(path);
  const tables = isTableModel(model) ? await import('../files/tables.js') : undefined;
  const files =
    flags.to === 'json'
      ? { model: JSON.stringify(model), range: undefined }
      : tables && isTableModel(model)
        ? tables.tableModelToLibsvm(model)
        : writeLibsvmModel(model.core, isTableModel(model) ? {} : model);
  if (files.range && output === STANDARD_STREAM && flags.range === undefined) {
    throw new Error('The model scales its rows: name a file for that with --range.');
  }
  const range = files.range && (flags.range ?? `${output}.range`);
  await checkOutputs([output, range], [path]);
  if (range && files.range) await writeOutput(range, files.range);
  await writeOutput(output, files.model);

  if (output === STANDARD_STREAM) return;
  const features =
    flags.to === 'libsvm' && isTableModel(model) ? tables?.featureNames(model.features) : undefined;
  if (flags.json) return print(toJson({ output, range, features }));
  print(`Saved ${output}`);
  if (features)
    print(`Its features, from 1, are ${listed(features)}. Rows must have no missing values.`);
  if (range) print(`Saved ${range}: pass data through svm-scale -r ${range} before svm-predict.`);
}

import { quote } from '../formats/bytes.js';
import { writeRange } from '../formats/libsvm/range.js';
import { cannotHold, writeLibsvmModel, type LibsvmFiles } from '../formats/libsvm/write-model.js';
import { importSklearn } from '../formats/sklearn.js';
import type { Feature } from './prepare/features.js';
import { tableModel, type TableModel } from './table-model.js';

/** Writes a table model for `svm-predict`, with its columns as features 1, 2, … It must hold only numbers. */
export function tableModelToLibsvm({ core, features }: TableModel): LibsvmFiles {
  const scalings = features.flatMap((feature) => {
    if (feature.kind === 'vector') return feature.fill.map(() => ({ centre: 0, scale: 1 }));
    if (feature.kind === 'number') return feature;
    return cannotHold(`the encoding of the ${feature.kind} column ${quote(feature.name)}`);
  });
  const files = writeLibsvmModel(core);
  if (scalings.every(({ centre, scale }) => centre === 0 && scale === 1)) return files;
  const [mean, scale] = [scalings.map(({ centre }) => centre), scalings.map(({ scale }) => scale)];
  return { model: files.model, range: writeRange(mean, scale) };
}

/** `importSklearn` for a model that was fitted on a data frame, so that it reads tables by column name. */
export function importSklearnTable(json: unknown): TableModel {
  const core = importSklearn(json);
  const names = (json as { feature_names?: unknown }).feature_names;
  if (!Array.isArray(names)) throw new RangeError('The model was fitted without column names.');
  const features = names.map((name): Feature => ({
    kind: 'number',
    name: String(name),
    centre: 0,
    scale: 1,
  }));
  return tableModel(core, features);
}

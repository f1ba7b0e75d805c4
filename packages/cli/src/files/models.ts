import {
  importSklearn,
  isLibsvmData,
  libsvmModel,
  loadLibsvmModel,
  readLibsvmModel,
  type LibsvmModel,
} from '@svm/model/formats';
import type { TableModel } from '@svm/model/table';
import { readInput } from './input.js';
import { loadKernel, modulePath } from './modules.js';

export type SavedModel = LibsvmModel | TableModel;

export const isTableModel = (model: SavedModel): model is TableModel => 'features' in model;

/** Opens any kind of model file. `kernel` is the user's flag: a model never names code to run. */
export async function openModel(path: string, kernel?: string): Promise<SavedModel> {
  const options = { kernels: kernel && modulePath(kernel) ? [await loadKernel(kernel)] : [] };
  return readInput(path, async (bytes) => {
    const start = new TextDecoder().decode(bytes.subarray(0, 100)).trimStart();
    if (start.startsWith('svm_type')) return readLibsvmModel(bytes);
    if (!start.startsWith('{')) {
      const hint =
        isLibsvmData(bytes) || /\.[ct]sv/i.test(path) ? ' The model comes before the data.' : '';
      throw new Error(`This is not a model file.${hint}`);
    }
    const json = parseModel(bytes);
    if (json.format === 'svm-table-model')
      return (await import('./tables.js')).loadTableModel(json, options);
    if (json.format !== 'svm-sklearn') return loadLibsvmModel(json, options);
    if (json.feature_names) return (await import('./tables.js')).importSklearnTable(json);
    return libsvmModel(importSklearn(json));
  });
}

function parseModel(bytes: Uint8Array): Record<string, unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(bytes)) as Record<string, unknown>;
  } catch (cause) {
    throw new Error(`The model is damaged or cut short: ${(cause as Error).message}.`, { cause });
  }
}

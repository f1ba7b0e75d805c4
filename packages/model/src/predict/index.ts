import type { Vector } from '@svm/kernels';
import { plainEvaluator } from '../fitted/evaluator.js';
import { modelOn, type Model } from '../fitted/model.js';
import { loadState, type LoadOptions } from '../saving/load.js';

export type { Classifier, Model } from '../fitted/model.js';
export type { Label } from '../problem/labels.js';
export type { LoadOptions };

/**
 * The `loadModel` of `@svm/model` for the smallest page. It predicts in plain float64 on the calling
 * thread, so it bundles no WebAssembly and no worker, and `threads` has no effect.
 */
export function loadModel<Item = Vector>(
  json: unknown,
  options: LoadOptions<Item> = {},
): Model<Item> {
  return modelOn(loadState(json, options), plainEvaluator);
}

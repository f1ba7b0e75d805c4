import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import { respell } from '../../training/estimator.js';
import { MAX_CLASSES, typeForNumbers } from '../../training/model-type.js';
import { checkType, trainSteps, type Training, type TrainOptions } from '../../training/train.js';
import { libsvmModel, type LibsvmModel } from './model.js';
import type { LibsvmData } from './data.js';

/** Trains on the result of `readLibsvm`, as `svm train` does. `tune` also tries scaling. */
export function trainLibsvm(data: LibsvmData, options: TrainOptions = {}): Training<LibsvmModel> {
  return drain(libsvmSteps(data, options));
}

/** `trainLibsvm` that leaves the calling thread responsive. */
export function trainLibsvmAsync(
  data: LibsvmData,
  options: TrainOptions = {},
): Promise<Training<LibsvmModel>> {
  return drainAsync(libsvmSteps(data, options), options.signal);
}

function* libsvmSteps(
  { X, y, firstIndex }: LibsvmData,
  { type, ...options }: TrainOptions,
): Steps<Training<LibsvmModel>> {
  checkType(type);
  if (type !== 'one-class' && !y) throw new RangeError('The rows have no labels to learn from.');
  // In this format classes are always numbers, so many of them are less of a surprise than in a table.
  type ??= typeForNumbers(y ?? [], X.rows, Math.min(MAX_CLASSES, Math.max(30, X.rows / 20)));
  const mayNeedScaling =
    options.standardize === undefined && (options.kernel?.kind ?? 'builtin') === 'builtin';
  const dataset = {
    type,
    rows: X.rows,
    X,
    y: type === 'one-class' ? undefined : y,
    mayNeedScaling,
  };
  const classWeight = respell(options.classWeight, (text) => (Number.isNaN(+text) ? text : +text));
  const training = yield* trainSteps(dataset, { ...options, classWeight });
  return { ...training, model: libsvmModel(training.model, { firstIndex }) };
}

export { evaluateAnswers, type ClassEvaluation, type Evaluation } from '../training/evaluation.js';
export { MODEL_TYPES, type ModelType } from '../problem/kinds.js';
export type { Answers, Training, TrainOptions, Trial } from '../training/train.js';
export { checkFileSize, decompress, isGzip, MAX_FILE_BYTES, type FileContents } from './bytes.js';
export {
  inlierProbability,
  libsvmModel,
  loadLibsvmModel,
  type LibsvmModel,
  type LibsvmNotes,
} from './libsvm/model.js';
export {
  isLibsvmData,
  readLibsvm,
  readLibsvmAsync,
  type LibsvmData,
  type LibsvmDataOptions,
} from './libsvm/data.js';
export { applyRange, readRange, type Range } from './libsvm/range.js';
export { readLibsvmModel } from './libsvm/read-model.js';
export { trainLibsvm, trainLibsvmAsync } from './libsvm/train.js';
export { writeLibsvmModel, type LibsvmFiles } from './libsvm/write-model.js';
export { importSklearn } from './sklearn.js';

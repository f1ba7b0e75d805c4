export type { SearchResult, Trial } from './conclude.js';
export { crossValidate, crossValidateAsync, crossValidateSteps } from './cross-validate.js';
export type { CrossValidation } from './cross-validate.js';
export type { FoldOptions } from './folds.js';
export { gridSearch, gridSearchAsync, gridSearchSteps, type Grid } from './grid-search.js';
export {
  accuracy,
  balancedAccuracy,
  classificationReport,
  confusionMatrix,
  macroF1,
} from './metrics/classification.js';
export type {
  ClassFigures,
  ClassificationReport,
  ConfusionMatrix,
} from './metrics/classification.js';
export { r2, regressionReport, rmse, type RegressionReport } from './metrics/regression.js';
export { rocAuc, rocCurve, type RocCurve } from './metrics/roc.js';
export type { ScoreFunction, Scoring } from './scoring.js';
export type { SearchOptions } from './study.js';
export { tune, tuneAsync, tuneSteps } from './tune/tune.js';
export type { TuneOptions, TuneResult, TuneTrial } from './tune/tune.js';
export type { SearchProgress } from './watch.js';

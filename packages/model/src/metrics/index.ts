export {
  accuracy,
  balancedAccuracy,
  classificationReport,
  confusionMatrix,
  macroF1,
} from './classification.js';
export type { ClassFigures, ClassificationReport, ConfusionMatrix } from './classification.js';
export { r2, regressionReport, rmse, type RegressionReport } from './regression.js';
export { rocAuc, rocCurve, type RocCurve } from './roc.js';

export type {
  ClassifierEstimator,
  Estimator,
  OneClassEstimator,
  RegressorEstimator,
} from './estimator/estimator.js';
export { nuSvc, nuSvr, oneClass, svc, svr } from './estimator/estimators.js';
export type {
  NuSvcOptions,
  NuSvrOptions,
  OneClassOptions,
  SvcOptions,
  SvrOptions,
} from './estimator/estimators.js';
export type { ClassifierOptions, CommonOptions, EstimatorOptions } from './estimator/options.js';
export type { FitOptions } from './fit/fit.js';
export type { FitProgress } from './fit/progress.js';
export type { Diagnosis, KktCase } from './fitted/diagnose.js';
export type { Machine } from './fitted/machines.js';
export type { Classifier, Model } from './fitted/model.js';
export { fromParts, toParts, type ModelParts } from './fitted/parts.js';
export type { Calibration } from './fitted/probability.js';
export type { Scaling } from './fitted/scaling.js';
export type { Report } from './fitted/state.js';
export * from './metrics/index.js';
export type { ModelType, Multiclass } from './problem/kinds.js';
export type { Label } from './problem/labels.js';
export type { ClassWeight } from './problem/targets.js';
export { loadModel, type LoadOptions } from './saving/load.js';
export type { SavedModel } from './saving/save.js';
export * from './search/index.js';

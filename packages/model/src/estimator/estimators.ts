import type { Vector } from '@svm/kernels';
import { nuSvcReduction, svcReduction } from '../reductions/classification.js';
import { oneClassReduction } from '../reductions/one-class.js';
import { nuSvrReduction, svrReduction } from '../reductions/regression.js';
import { createEstimator } from './estimator.js';
import type { ClassifierEstimator, OneClassEstimator, RegressorEstimator } from './estimator.js';
import type { ClassifierOptions, CommonOptions } from './options.js';

/** The options of `svc`. */
export interface SvcOptions<Item = Vector> extends ClassifierOptions<Item> {
  /** The cost of a unit of slack; `Infinity` asks for a hard margin. Default: 1. */
  readonly C?: number;
}

/** The options of `nuSvc`. */
export interface NuSvcOptions<Item = Vector> extends ClassifierOptions<Item> {
  /** At most this share of rows violate the margin, and at least this share support it. Default: 0.5. */
  readonly nu?: number;
}

/** The options of `svr`. */
export interface SvrOptions<Item = Vector> extends CommonOptions<Item> {
  /** The cost of a unit of error outside the tube. Default: the target's standard deviation. */
  readonly C?: number;
  /** Errors up to this size are free. Default: a tenth of the target's standard deviation. */
  readonly epsilon?: number;
}

/** The options of `nuSvr`. */
export interface NuSvrOptions<Item = Vector> extends CommonOptions<Item> {
  /** The cost of a unit of error outside the tube. Default: the target's standard deviation. */
  readonly C?: number;
  /** At most this share of rows lie outside the tube, whose width is fitted. Default: 0.5. */
  readonly nu?: number;
}

/** The options of `oneClass`. */
export interface OneClassOptions<Item = Vector> extends CommonOptions<Item> {
  /** At most this share of the training rows are outliers. Default: 0.1. */
  readonly nu?: number;
}

/** A classifier. Defaults: C 1, the RBF kernel, one-vs-one. */
export function svc<Item = Vector>(options: SvcOptions<Item> = {}): ClassifierEstimator<Item> {
  return createEstimator(svcReduction, options);
}

/** A classifier set by its share of margin errors. Defaults: nu 0.5, the RBF kernel, one-vs-one. */
export function nuSvc<Item = Vector>(options: NuSvcOptions<Item> = {}): ClassifierEstimator<Item> {
  return createEstimator(nuSvcReduction, options);
}

/** A regressor. Defaults: the RBF kernel; C and epsilon follow the target's spread. */
export function svr<Item = Vector>(options: SvrOptions<Item> = {}): RegressorEstimator<Item> {
  return createEstimator(svrReduction, options);
}

/** A regressor that fits its own epsilon. Defaults: nu 0.5, the RBF kernel; C follows the target's spread. */
export function nuSvr<Item = Vector>(options: NuSvrOptions<Item> = {}): RegressorEstimator<Item> {
  return createEstimator(nuSvrReduction, options);
}

/** A novelty detector, which predicts 1 for an inlier and −1 for an outlier. Defaults: nu 0.1, the RBF kernel. */
export function oneClass<Item = Vector>(
  options: OneClassOptions<Item> = {},
): OneClassEstimator<Item> {
  return createEstimator(oneClassReduction, options);
}

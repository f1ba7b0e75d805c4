import type { Kernel } from '@svm/kernels';
import type { Solver } from '@svm/qp';
import { nuSvc, nuSvr, oneClass, svc, svr, type Estimator, type Label } from '../index.js';
import type { ModelType } from '../problem/kinds.js';

/** The options of all five estimators, with their defaults. One that the type does not take is refused. */
export interface EstimatorSettings {
  readonly kernel?: Kernel<never>;
  readonly solver?: Solver;
  readonly C?: number;
  readonly nu?: number;
  readonly epsilon?: number;
  readonly tolerance?: number;
  /** `'balanced'`, or a weight for each label, in any of its spellings. */
  readonly classWeight?: 'balanced' | Readonly<Record<string, number>>;
  readonly probability?: boolean;
  readonly multiclass?: 'ovo' | 'ovr';
  /** Whether numbers are standardised. Default: on for tables, off for LIBSVM data. */
  readonly standardize?: boolean;
  readonly threads?: number;
  readonly memoryMB?: number;
  readonly seed?: number;
}

const ESTIMATORS = { svc, 'nu-svc': nuSvc, svr, 'nu-svr': nuSvr, 'one-class': oneClass };

export function estimatorOf(type: ModelType, settings: EstimatorSettings): Estimator {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return (ESTIMATORS[type] as (options: object) => Estimator)(Object.fromEntries(given));
}

/** Class weights under the labels that their keys spell, so that `+1` finds the class 1. */
export function respell(
  classWeight: EstimatorSettings['classWeight'],
  labelOf: (text: string) => Label,
): EstimatorSettings['classWeight'] {
  if (typeof classWeight !== 'object') return classWeight;
  return Object.fromEntries(
    Object.entries(classWeight).map(([text, weight]) => [String(labelOf(text)), weight]),
  );
}

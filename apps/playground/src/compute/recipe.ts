import { CLASS_NAMES, type Point } from '../points/points.js';
import { taskOf, type Settings } from '../state/settings.js';

// The settings in the library's terms. The worker and "Copy as code" both read them from here.

export const ESTIMATOR_NAMES = {
  svc: 'svc',
  'nu-svc': 'nuSvc',
  svr: 'svr',
  'nu-svr': 'nuSvr',
  'one-class': 'oneClass',
} as const;

export const SOLVER_NAMES = {
  'interior-point': 'interiorPoint',
  'projected-gradient': 'projectedGradient',
} as const;

export function kernelParams({ kernel, gamma, degree, coef0 }: Settings): Record<string, number> {
  if (kernel === 'linear') return {};
  if (kernel === 'polynomial') return { degree, gamma, coef0 };
  return kernel === 'sigmoid' ? { gamma, coef0 } : { gamma };
}

export function estimatorParams(settings: Settings): Record<string, number | string> {
  const { type, C, nu, epsilon, hard, balanced } = settings;
  const byType: Record<Settings['type'], Record<string, number | string>> = {
    svc: { C: hard ? Infinity : C, ...(balanced && { classWeight: 'balanced' }) },
    'nu-svc': { nu },
    svr: { C, epsilon },
    'nu-svr': { C, nu },
    'one-class': { nu },
  };
  return byType[type];
}

/** The points as rows and targets. A regression predicts a point's height from its position. */
export function toRows(
  { type }: Settings,
  points: readonly Point[],
): { X: number[][]; y: (number | string)[] } {
  const isRegression = taskOf(type) === 'regression';
  return {
    X: points.map(({ x, y }) => (isRegression ? [x] : [x, y])),
    y: points.map(({ y, label }) => (isRegression ? y : CLASS_NAMES[label])),
  };
}

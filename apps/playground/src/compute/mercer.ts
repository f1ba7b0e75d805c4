import { checkMercer, gram, type MercerCheck } from '@svm/kernels';
import { thin, type Point } from '../points/points.js';
import type { Settings } from '../state/settings.js';
import { kernelOf } from './estimator.js';
import { toRows } from './recipe.js';

const MOST_ROWS = 200;

/** The Mercer check on the points, with the Gram matrix that it looked at. */
export function mercer(input: {
  settings: Settings;
  points: readonly Point[];
  custom?: string;
}): MercerCheck & { matrix: Float64Array[] } {
  const kernel = kernelOf(input.settings, input.custom);
  const byClass = thin(input.points, MOST_ROWS).toSorted((a, b) => a.label - b.label || a.x - b.x);
  const { X } = toRows(input.settings, byClass);
  const { value } = gram(kernel, X);
  const matrix = X.map((_, i) => Float64Array.from(X, (_, j) => value(i, j)));
  return { ...checkMercer(kernel, X), matrix };
}

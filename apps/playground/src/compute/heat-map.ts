import { gridSearch } from '@svm/model';
import { thin, type Point } from '../points/points.js';
import type { Settings } from '../state/settings.js';
import { estimatorOf } from './estimator.js';
import { toRows } from './recipe.js';

export interface Cell {
  readonly C: number;
  /** Absent for the linear kernel. */
  readonly gamma?: number;
  readonly score: number;
}

const PENALTIES = [0.01, 0.1, 0.3, 1, 3, 10, 100];
const WIDTHS = [100, 20, 5, 1, 0.3, 0.1, 0.01];
/** Where gamma multiplies a dot product, large values only saturate or blow up. */
const SLOPES = [1, 0.5, 0.2, 0.1, 0.03, 0.01];
const MOST_POINTS = 500;

/** Cross-validated scores, a row for each gamma and a column for each C. */
export function heatMap({ settings, points }: { settings: Settings; points: readonly Point[] }): {
  rows: Cell[][];
  /** The number of points used, when that is not all of them. */
  sampled?: number;
} {
  const { kernel } = settings;
  const { X, y } = toRows(settings, thin(points, MOST_POINTS));
  const gammas = kernel === 'rbf' || kernel === 'laplacian' ? WIDTHS : SLOPES;
  const grid = { C: PENALTIES, ...(kernel !== 'linear' && { gamma: gammas }) };
  const { results } = gridSearch(estimatorOf(settings), grid, X, y, { folds: 5 });
  const cells = results.map(({ params, score }) => ({ ...params, score }) as Cell);
  const rows = (grid.gamma ?? [undefined]).map((gamma) =>
    cells.filter((cell) => cell.gamma === gamma).sort((a, b) => a.C - b.C),
  );
  return { rows, sampled: X.length < points.length ? X.length : undefined };
}

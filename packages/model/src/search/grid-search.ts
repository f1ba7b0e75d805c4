import { isList, type Params, type Rows } from '@svm/kernels';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import type { Estimator } from '../estimator/estimator.js';
import type { Label } from '../problem/labels.js';
import { refit, SEARCH_PROGRESS, SEARCH_TIME, trialOf, winnerOf } from './conclude.js';
import type { SearchResult } from './conclude.js';
import { openStudy, type SearchOptions } from './study.js';
import { candidateOf } from './trials/candidate.js';
import { evaluate, planOf, shortfallWarnings } from './trials/evaluate.js';
import { startWatch } from './watch.js';

/** The values to try for each of the estimator's options and its kernel's parameters. */
export type Grid = Readonly<Record<string, ArrayLike<unknown>>>;

const MOST_POINTS = 100_000;

/** Every combination, with the last name changing fastest. */
function pointsOf(grid: Grid): Params[] {
  if (typeof grid !== 'object' || grid === null || isList(grid)) {
    throw new TypeError('a grid must be an object of lists, such as { C: [1, 10] }');
  }
  let points: Params[] = [{}];
  for (const [name, values] of Object.entries(grid)) {
    if (!isList(values)) throw new TypeError(`the grid's ${name} must be a list of values`);
    if (values.length === 0) throw new RangeError(`the grid's ${name} has no values`);
    if (points.length * values.length > MOST_POINTS) {
      throw new RangeError(`a grid may have at most ${MOST_POINTS} points; tune() needs none`);
    }
    points = points.flatMap((point) =>
      Array.from(values, (value) => ({ ...point, [name]: value })),
    );
  }
  return points;
}

/** `gridSearch` as a generator that yields often. */
export function* gridSearchSteps<Item, L extends Label, Recipe>(
  estimator: Recipe & Estimator<Item>,
  grid: Grid | readonly Grid[],
  X: Rows<Item>,
  y: ArrayLike<L>,
  options: SearchOptions<Item, L> = {},
): Steps<SearchResult<Item, L, Recipe>> {
  const points = [grid].flat().flatMap(pointsOf);
  if (points.length === 0) throw new RangeError('the list of grids is empty');
  const study = openStudy('gridSearch()', { estimator, X, y }, options);
  const candidates = points.map((params) => candidateOf(study.estimator, params));
  const plan = planOf(study);
  const watch = startWatch(options);
  const searching = watch.part(0, SEARCH_PROGRESS, SEARCH_TIME);
  const verdicts = yield* evaluate(plan, candidates, searching);

  const isLate = searching.timeLimitMs() === 0;
  const winner = winnerOf(study, verdicts, isLate);
  const results = verdicts.map(trialOf);
  const warnings = [...plan.warnings, ...shortfallWarnings(verdicts)];
  const failed = results.filter(({ error }) => error);
  const unscored = results.filter(({ score }) => Number.isNaN(score)).length - failed.length;
  if (failed.length > 0) {
    warnings.push(`${failed.length} of ${results.length} settings failed: ${failed[0].error}`);
  }
  if (isLate && unscored > 0) {
    warnings.push(`The time limit left ${unscored} of ${results.length} settings without a score.`);
  }
  const best = results[verdicts.indexOf(winner)];
  return { best, results, ...(yield* refit<Item, L, Recipe>(study, winner, watch)), warnings };
}

/**
 * Cross-validates every point of a grid, or of several grids, and fits the best on all the rows.
 * The first of equal scores wins. Defaults: 5 stratified folds; accuracy, or R² for a regression.
 */
export function gridSearch<Item, L extends Label, Recipe>(
  estimator: Recipe & Estimator<Item>,
  grid: Grid | readonly Grid[],
  X: Rows<Item>,
  y: ArrayLike<L>,
  options?: SearchOptions<Item, L>,
): SearchResult<Item, L, Recipe> {
  return drain(gridSearchSteps<Item, L, Recipe>(estimator, grid, X, y, options));
}

/** The same as `gridSearch`, with the event loop left running. */
export function gridSearchAsync<Item, L extends Label, Recipe>(
  estimator: Recipe & Estimator<Item>,
  grid: Grid | readonly Grid[],
  X: Rows<Item>,
  y: ArrayLike<L>,
  options?: SearchOptions<Item, L>,
): Promise<SearchResult<Item, L, Recipe>> {
  return drainAsync(
    gridSearchSteps<Item, L, Recipe>(estimator, grid, X, y, options),
    options?.signal,
  );
}

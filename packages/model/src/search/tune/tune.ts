import { isList, type Rows, type Vector } from '@svm/kernels';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import type { Estimator } from '../../estimator/estimator.js';
import { show, type Label } from '../../problem/labels.js';
import { ranked, refit, SEARCH_PROGRESS, SEARCH_TIME, trialOf, winnerOf } from '../conclude.js';
import type { SearchResult, Trial } from '../conclude.js';
import { openStudy, type SearchOptions, type Study } from '../study.js';
import { planOf, shortfallWarnings } from '../trials/evaluate.js';
import { startWatch } from '../watch.js';
import { keyOf, runRounds } from './rounds.js';
import { spaceOf, tunable } from './space.js';

/** The options of `tune`. */
export interface TuneOptions<Item = Vector, L extends Label = Label> extends SearchOptions<
  Item,
  L
> {
  /** Which of C, nu, epsilon and gamma to leave alone. Default: those that the estimator was given. */
  readonly fixed?: readonly string[];
  /** `[false, true]` tries both. Default: the estimator's own. */
  readonly standardize?: readonly boolean[];
}

/** One setting that `tune` tried. */
export interface TuneTrial extends Trial {
  /** The size of the largest sample that it was scored on: all the rows, unless it was dropped early. */
  readonly rows: number;
}

/** What `tune` found. */
export type TuneResult<
  Item = Vector,
  L extends Label = Label,
  Recipe = Estimator<Item>,
> = SearchResult<Item, L, Recipe, TuneTrial>;

function namesToSearch(study: Study, fixed?: readonly string[]): string[] {
  const { names, given } = tunable(study);
  if (fixed !== undefined && !isList(fixed)) throw new TypeError('fixed must be a list of names');
  const stray = fixed?.filter((name) => !names.includes(name)) ?? [];
  if (stray.length > 0) {
    throw new RangeError(`fixed names ${show(stray[0])}, but tune() searches ${names.join(', ')}`);
  }
  return names.filter((name) => !(fixed ?? given).includes(name));
}

function scalingsToTry(choices?: readonly boolean[]): readonly (boolean | undefined)[] {
  if (choices === undefined) return [undefined];
  if (isList(choices) && choices.length > 0 && choices.every((on) => typeof on === 'boolean')) {
    return choices;
  }
  throw new TypeError('standardize must list the choices to try, such as [false, true]');
}

/** `tune` as a generator that yields often. */
export function* tuneSteps<Item, L extends Label, Recipe>(
  estimator: Recipe & Estimator<Item>,
  X: Rows<Item>,
  y: ArrayLike<L>,
  options: TuneOptions<Item, L> = {},
): Steps<TuneResult<Item, L, Recipe>> {
  const study = openStudy('tune()', { estimator, X, y }, options, ['fixed', 'standardize']);
  const watch = startWatch(options);
  const searching = watch.part(0, SEARCH_PROGRESS, SEARCH_TIME);
  const names = namesToSearch(study, options.fixed);
  const spaces = scalingsToTry(options.standardize).map((scaled) => spaceOf(study, names, scaled));
  const plan = planOf(study);
  const rounds = yield* runRounds(plan, spaces, searching);

  // Scores on samples of different sizes do not compare, so the winner comes from one round.
  const isLate = searching.timeLimitMs() === 0;
  const scored = rounds.filter((visits) => !isLate || ranked(study, visits).length > 0);
  const deciding = scored.at(-1) ?? rounds[0];
  const winner = winnerOf(study, deciding, isLate);
  const trials = new Map<string, TuneTrial>();
  for (const visit of rounds.flat()) {
    if (visit !== winner && isLate && Number.isNaN(visit.score) && !visit.failure) continue;
    trials.set(keyOf(visit.point), { ...trialOf(visit), rows: visit.rows });
  }
  const warnings = [...plan.warnings, ...shortfallWarnings(deciding)];
  if (isLate) warnings.push('The time limit ended the search early; a better setting may exist.');
  if (names.length === 0 && spaces.length === 1) {
    warnings.push('Every parameter is given or fixed, so there was nothing to tune.');
  }
  return {
    best: trials.get(keyOf(winner.point))!,
    results: [...trials.values()],
    ...(yield* refit<Item, L, Recipe>(study, winner, watch)),
    warnings,
  };
}

/**
 * Finds C, nu, epsilon and gamma, where the estimator was not given them, and fits the best on all
 * the rows. Defaults: 5 stratified folds; accuracy, or R² for a regression; no time limit.
 */
export function tune<Item, L extends Label, Recipe>(
  estimator: Recipe & Estimator<Item>,
  X: Rows<Item>,
  y: ArrayLike<L>,
  options?: TuneOptions<Item, L>,
): TuneResult<Item, L, Recipe> {
  return drain(tuneSteps<Item, L, Recipe>(estimator, X, y, options));
}

/** The same as `tune`, with the event loop left running. */
export function tuneAsync<Item, L extends Label, Recipe>(
  estimator: Recipe & Estimator<Item>,
  X: Rows<Item>,
  y: ArrayLike<L>,
  options?: TuneOptions<Item, L>,
): Promise<TuneResult<Item, L, Recipe>> {
  return drainAsync(tuneSteps<Item, L, Recipe>(estimator, X, y, options), options?.signal);
}

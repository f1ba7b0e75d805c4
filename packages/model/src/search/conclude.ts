// What every search ends with: the best setting, fitted on all the rows.
import type { Params, Vector } from '@svm/kernels';
import type { Steps } from '@svm/kernels/runtime';
import type { Estimator } from '../estimator/estimator.js';
import type { Model } from '../fitted/model.js';
import type { Label } from '../problem/labels.js';
import type { Study } from './study.js';
import type { Verdict } from './trials/evaluate.js';
import type { Watch } from './watch.js';

/** One setting that a search tried. */
export interface Trial {
  readonly params: Params;
  /** The mean over the folds. NaN when it could not be scored. */
  readonly score: number;
  /** One for each fold. */
  readonly scores: number[];
  /** Why a fold could not be fitted, such as an infeasible nu. */
  readonly error?: string;
}

/** What a search found. */
export interface SearchResult<
  Item = Vector,
  L extends Label = Label,
  Recipe = Estimator<Item>,
  Tried = Trial,
> {
  readonly best: Tried;
  readonly results: Tried[];
  /** The best setting, fitted on all the rows. */
  readonly model: Model<Item, L>;
  /** The best setting, ready to fit on other rows. */
  readonly estimator: Recipe;
  readonly warnings: string[];
}

/** The search takes this share of the progress bar, and the final fit the rest. */
export const SEARCH_PROGRESS = 0.95;
/** The search may take this share of a time limit, so that the final fit has time. */
export const SEARCH_TIME = 0.7;

export function trialOf({ params, score, scores, failure }: Verdict): Trial {
  return { params, score, scores, ...(failure && { error: failure.message }) };
}

/** The scored verdicts, best first. Equal scores keep their order. */
export function ranked<Scored extends Verdict>(study: Study, verdicts: Scored[]): Scored[] {
  return verdicts
    .filter(({ score }) => !Number.isNaN(score))
    .sort((a, b) => study.scorer.sign * (b.score - a.score));
}

/** The best verdict; or, when time ran out before any had a score, the first that did not fail. */
export function winnerOf<Scored extends Verdict>(
  study: Study,
  verdicts: Scored[],
  isLate: boolean,
): Scored {
  const winner =
    ranked(study, verdicts).at(0) ?? verdicts.find(({ failure }) => isLate && !failure);
  if (winner) return winner;
  throw (
    verdicts.find(({ failure }) => failure)?.failure ??
    new RangeError('the scoring function gave NaN for every setting')
  );
}

/** Fits the winner on all the rows. */
export function* refit<Item, L extends Label, Recipe>(
  study: Study,
  { estimator }: Verdict,
  whole: Watch,
): Steps<Pick<SearchResult<Item, L, Recipe>, 'model' | 'estimator'>> {
  const watch = whole.part(SEARCH_PROGRESS, 1);
  const model = yield* estimator.fitSteps(study.dataFor(estimator.options.kernel), study.y, {
    sampleWeight: study.sampleWeight,
    signal: watch.signal,
    timeLimitMs: watch.timeLimitMs(),
    onProgress: ({ fraction }) => watch.report(fraction),
  });
  return { model: model as Model<Item, L>, estimator: estimator as Recipe };
}

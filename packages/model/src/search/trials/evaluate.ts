// Scores candidates on folds, by whichever path suits them.
import type { Steps } from '@svm/kernels/runtime';
import type { Status } from '@svm/qp';
import { show } from '../../problem/labels.js';
import type { Fold } from '../folds.js';
import type { Answers } from '../scoring.js';
import type { Study } from '../study.js';
import type { Watch } from '../watch.js';
import type { Batch, Fitted } from './batch.js';
import { groupBy, optionNames, type Candidate } from './candidate.js';
import { fitSeparately } from './separate.js';
import { onlyAnswer, splitOf, type Split } from './split.js';
import { canShare, fitTogether } from './together.js';

/** How a candidate did. */
export interface Verdict extends Candidate {
  /** NaN when a fit failed or time ran out. */
  readonly score: number;
  readonly scores: number[];
  /** Why a fold could not be fitted. */
  readonly failure?: RangeError;
  /** How the fits that stopped short of the optimum ended. */
  readonly shortfalls: readonly Status[];
  /** For each fold, when the plan keeps them. */
  readonly answers: readonly Answers[];
}

/** Folds, ready to be fitted and scored. */
export interface Plan {
  readonly study: Study;
  readonly splits: readonly Split[];
  /** The splits on which the metric has a meaning. If any is missing, their rows are scored as one. */
  readonly scorable: ReadonlySet<Split>;
  readonly warnings: readonly string[];
}

export function planOf(study: Study, folds: readonly Fold[] = study.folds): Plan {
  const { scorer, targets } = study;
  const splits = folds.map((fold, at) => splitOf(study, fold, at));
  const isScorable = (some: readonly Split[]): boolean => {
    const seen = some.flatMap(({ truth, testWeights }) =>
      truth.filter((_, row) => testWeights?.[row] !== 0),
    );
    return scorer.needsVariety ? seen.some((value) => value !== seen[0]) : seen.length > 0;
  };
  if (!isScorable(splits) && scorer.name !== 'r2') {
    throw new RangeError(`the held-out rows have no weight, or too few classes for ${scorer.name}`);
  }
  const scorable = new Set(splits.filter((split) => isScorable([split])));
  const warnings: string[] = [];
  if (scorable.size < splits.length) {
    warnings.push(
      `The ${scorer.name} of some folds is undefined, so all held-out rows are scored together.`,
    );
  }
  const trained = splits.map(({ classes }) => new Set(classes ?? targets.classes));
  const rare = targets.classes?.filter((label) => trained.some((set) => !set.has(label))) ?? [];
  if (rare.length > 0) {
    const names = rare.slice(0, 5).map(show).join(', ') + (rare.length > 5 ? ', …' : '');
    warnings.push(`Some folds have no training row of class ${names}, and so never predict it.`);
  }
  return { study, splits, scorable, warnings };
}

/**
 * With `inFull`, every fold's answers are kept, and a fit that the time limit cuts short counts.
 * Without it the work stops at the limit, and unfinished candidates have no score.
 */
export function* evaluate(
  plan: Plan,
  candidates: readonly Candidate[],
  watch: Watch,
  inFull = false,
): Steps<Verdict[]> {
  const { study, splits, scorable } = plan;
  const isPooled = scorable.size < splits.length;
  const tallies = new Map(candidates.map((each) => [each, emptyTally(each, splits.length)]));
  let done = 0;

  function record(candidate: Candidate, split: Split, { answers, status }: Fitted): void {
    if (status === 'time-limit' && !inFull) return;
    const tally = tallies.get(candidate)!;
    const { truth, testWeights, at } = split;
    if (status !== 'optimal') tally.shortfalls.push(status);
    if (scorable.has(split)) tally.scores[at] = study.scorer.score(truth, answers, testWeights);
    if (inFull || isPooled) tally.answers[at] = answers;
    if (--tally.foldsLeft > 0) return;
    tally.score = isPooled
      ? pooledScore(plan, tally.answers)
      : tally.scores.reduce((sum, score) => sum + score) / splits.length;
    if (!inFull) tally.answers = [];
  }

  const batch: Batch = {
    study,
    watch,
    isOpen: () => inFull || watch.timeLimitMs() !== 0,
    *attempt(candidate, split, work) {
      let reached = 0;
      let isCallers = false;
      function report(share: number): void {
        done += Math.max(0, share - reached);
        reached = Math.max(reached, share);
        isCallers = true;
        watch.report(done / (candidates.length * splits.length));
        isCallers = false;
      }
      let fitted: Fitted | undefined;
      try {
        fitted = yield* work(report);
      } catch (error) {
        // A setting that does not suit these rows, such as an infeasible nu, must not end a search.
        if (!(error instanceof RangeError) || isCallers || watch.signal?.aborted) throw error;
        const tally = tallies.get(candidate)!;
        // The first fold's, whichever lane came first.
        if (split.at < tally.failedAt) [tally.failure, tally.failedAt] = [error, split.at];
      }
      if (fitted) record(candidate, split, fitted);
      report(1);
    },
  };

  const trainable = splits.filter(({ classes }) => classes?.length !== 1);
  for (const split of splits.filter(({ classes }) => classes?.length === 1)) {
    const fitted = { answers: onlyAnswer(study, split), status: 'optimal' } as const;
    for (const candidate of candidates) record(candidate, split, fitted);
  }
  const options = optionNames(study.estimator);
  for (const family of groupBy(candidates, (name) => options.includes(name))) {
    if (trainable.length === 0 || !batch.isOpen()) break;
    const fit = canShare(study, family, trainable) ? fitTogether : fitSeparately;
    yield* fit(batch, family, trainable);
  }
  watch.report(1);
  return [...tallies.values()];
}

interface Tally extends Verdict {
  score: number;
  failure?: RangeError;
  failedAt: number;
  foldsLeft: number;
  readonly shortfalls: Status[];
  answers: Answers[];
}

function emptyTally(candidate: Candidate, folds: number): Tally {
  return {
    ...candidate,
    ...{ score: NaN, failedAt: Infinity, foldsLeft: folds, shortfalls: [], answers: [] },
    scores: new Array<number>(folds).fill(NaN),
  };
}

function pooledScore({ study, splits }: Plan, answers: readonly Answers[]): number {
  return study.scorer.score(
    splits.flatMap(({ truth }) => truth),
    {
      predictions: answers.flatMap(({ predictions }) => predictions),
      decisions: answers.flatMap(({ decisions }) => Array.from(decisions)),
    },
    study.sampleWeight && splits.flatMap(({ testWeights }) => testWeights!),
  );
}

/** Says that some fits stopped short of the optimum, if they did. */
export function shortfallWarnings(verdicts: readonly Verdict[]): string[] {
  const statuses = verdicts.flatMap(({ shortfalls }) => shortfalls);
  if (statuses.length === 0) return [];
  const kinds = [...new Set(statuses)].sort().join(', ');
  return [`${statuses.length} of the folds' fits stopped short of the optimum (${kinds}).`];
}

// Successive halving: many settings on a sample of the rows, then the best few on more of them.
import type { Steps } from '@svm/kernels/runtime';
import { ranked } from '../conclude.js';
import { sampleFolds } from '../folds.js';
import type { Study } from '../study.js';
import { candidateOf } from '../trials/candidate.js';
import { evaluate, planOf, type Plan, type Verdict } from '../trials/evaluate.js';
import type { Watch } from '../watch.js';
import { neighbours, paramsAt, survey, type Point, type Space } from './space.js';

/** A point's verdict on a sample of this many rows. */
export interface Visit extends Verdict {
  readonly point: Point;
  readonly rows: number;
}

/** The first sample has at least this many rows, and this many for each class. */
const FIRST_ROWS = 600;
const ROWS_PER_CLASS = 40;
/** Each sample is this many times the one before. */
const GROWTH = 4;
const SURVIVORS = 4;
/** The most moves to a better neighbour in one round. */
const MOST_MOVES = 6;
/** A gain under this share of the folds' standard deviation is noise, and ends the moves. */
const LEVEL = 0.2;

/** The rows of each round, ending with all of them. */
function sampleSizes({ targets }: Study): number[] {
  const least = Math.max(FIRST_ROWS, ROWS_PER_CLASS * (targets.classes?.length ?? 0));
  const sizes = [targets.sampleWeight.filter((weight) => weight > 0).length];
  while (sizes[0] >= 2 * least) sizes.unshift(Math.max(least, Math.round(sizes[0] / GROWTH)));
  return sizes;
}

/** The visits of each round that was begun. Only the time limit leaves out the last. */
export function* runRounds(plan: Plan, spaces: readonly Space[], watch: Watch): Steps<Visit[][]> {
  const { study } = plan;
  const sizes = sampleSizes(study);
  const rounds: Visit[][] = [];
  let entrants = spaces.flatMap(survey);
  for (const [round, rows] of sizes.entries()) {
    const isLast = round === sizes.length - 1;
    const sampled = isLast
      ? plan
      : planOf(study, sampleFolds(study.folds, study.strata, rows, study.seed));
    const part = watch.part((round / sizes.length) ** 2, ((round + 1) / sizes.length) ** 2);
    const visits = yield* climb(sampled, rows, entrants, part);
    rounds.push(visits);
    if (watch.timeLimitMs() === 0) break;
    const best = ranked(study, visits).slice(0, SURVIVORS);
    if (best.length > 0) entrants = best.map(({ point }) => point);
  }
  return rounds;
}

/** Scores the entrants, then the neighbours of the best for as long as one of them is clearly better. */
function* climb(plan: Plan, rows: number, entrants: Point[], watch: Watch): Steps<Visit[]> {
  const { study } = plan;
  const visits: Visit[] = [];
  const seen = new Set<string>();
  const isNew = (point: Point): boolean => seen.size < seen.add(keyOf(point)).size;
  let points = entrants.filter(isNew);
  let leader: Visit | undefined;
  for (let move = 0; points.length > 0 && move <= MOST_MOVES; move++) {
    const candidates = points.map((point) => candidateOf(study.estimator, paramsAt(point)));
    const part = watch.part(1 - 0.5 ** move, 1 - 0.5 ** (move + 1));
    const verdicts = yield* evaluate(plan, candidates, part);
    visits.push(...verdicts.map((verdict, at) => ({ ...verdict, point: points[at], rows })));
    const last = leader;
    leader = ranked(study, visits).at(0);
    if (!leader || watch.timeLimitMs() === 0 || (last && isLevel(leader, last))) break;
    points = neighbours(leader.point, 1).filter(isNew);
  }
  return visits;
}

/** True when two scores differ by much less than the folds of one do. */
function isLevel({ score, scores }: Visit, other: Visit): boolean {
  const spread = Math.hypot(...scores.map((each) => each - score)) / Math.sqrt(scores.length);
  return Math.abs(score - other.score) < LEVEL * spread;
}

/** The same for two points with the same settings. */
export function keyOf(point: Point): string {
  return JSON.stringify(paramsAt(point));
}

import { maxAbs } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { objectiveAt, type Search } from '../frame/search.js';
import type { Status } from '../solver.js';
import { isEndlessDescent, weightOf } from './curvature.js';
import { FaceWalk } from './face-walk.js';
import { snapToBounds } from './snap-to-bounds.js';

/** The most steps between two exact gradients. */
const ROUND_LENGTH = 200;
/** The search has stalled after this many rounds without a better point. */
const PATIENCE = 6;

export interface ActiveSetSettings {
  /** The gap to aim for. Going beyond the tolerance settles which variables are on a bound. */
  readonly target: number;
  /** How many conjugate directions to keep. */
  readonly capacity: number;
  readonly maxSteps: number;
}

/** An active-set method that needs only products with Q. It leaves its best point in the search. */
export function* activeSet(search: Search, settings: ActiveSetSettings): Work<Status> {
  const status = yield* descend(search, settings);
  if (status !== 'unbounded') yield* snapToBounds(search);
  return status;
}

/** Runs in rounds, each of which starts from an exact gradient. */
function* descend(search: Search, settings: ActiveSetSettings): Work<Status> {
  const { problem, tolerance } = search;
  const walk = new FaceWalk(search, settings.capacity);
  let lastStep = search.iterations + settings.maxSteps;
  let best = { gap: Infinity, objective: Infinity };
  let idleRounds = 0;
  for (;;) {
    yield* walk.refresh();
    // Aiming below the gradient's rounding is worthwhile only if the tolerance demands it.
    const rounding = roundingGap(search, walk.x);
    const goal = Math.min(Math.max(settings.target, rounding), tolerance / 2);
    const finished = !(yield* walk.chooseDescent(goal));
    const { gap } = search;
    const objective = (search.objective = objectiveAt(problem, walk.x, walk.gradient));
    const lower = objective < best.objective - 1e-11 * Math.abs(objective);
    idleRounds = lower || gap < 0.9 * best.gap ? 0 : idleRounds + 1;
    if (gap < best.gap || (lower && best.gap > tolerance)) {
      best = { gap, objective };
      search.x = walk.x.slice();
    }
    yield;
    if (finished) return 'optimal';
    if (idleRounds >= PATIENCE) return 'stalled';
    if (search.iterations >= lastStep) return 'iteration-limit';
    if (gap <= tolerance) lastStep = Math.min(lastStep, 2 * search.iterations + ROUND_LENGTH);

    if (idleRounds % 2 === 1) walk.directions.clear();
    yield* walk.settle();
    let reach = 0;
    const roundEnd = Math.min(lastStep, search.iterations + ROUND_LENGTH);
    while (search.iterations < roundEnd) {
      // Rounding in this round's gradient would pass for a slope along flat directions.
      const descent = yield* walk.chooseDescent(Math.max(goal / 2, Math.min(rounding, gap / 2)));
      if (!descent) break;
      search.iterations++;
      const outcome = yield* walk.advance(descent);
      if (outcome === 'unbounded') return outcome;
      if (outcome === 'stuck') break;
      search.objective = objectiveAt(problem, walk.x, walk.gradient);
      // Iterates that run away point along the ray, ever more exactly.
      if (maxAbs(walk.x) > 4 * reach) {
        reach = maxAbs(walk.x);
        if (yield* isEndlessDescent(search, walk.x, walk.x)) return 'unbounded';
      }
    }
  }
}

/** An estimate of the KKT gap that rounding alone causes at x. */
function roundingGap({ problem }: Search, x: Float64Array): number {
  const { p, diagonal, scales } = problem;
  const weight = weightOf(problem, x);
  const errors = p.map(
    (value, i) => (Math.abs(value) + weight * Math.sqrt(diagonal[i])) / scales[i],
  );
  return Number.EPSILON * maxAbs(errors);
}

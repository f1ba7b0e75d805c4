// The two levels: choose a working set, solve it on its own tile, update the gradient, and shrink.
import { range } from '@svm/kernels';
import { sumError } from '@svm/kernels/runtime';
import type { MeasuredTiles, Steps, Workspace } from '@svm/kernels/runtime';
import { maxAbs } from '@svm/qp';
import type { Monitor, Status } from '@svm/qp';
import { countBelow, snap } from '../arrays.js';
import { DEAR } from '../rows/row-cache.js';
import { climb, CURVATURE, stepCost, STEPS } from '../working-set/climb.js';
import { freePositions, newton, newtonCost } from '../working-set/newton.js';
import { freshCount, keepFree, selectWorkingSet } from '../working-set/select.js';
import { LARGEST_WORKING_SET, WorkingSet } from '../working-set/working-set.js';
import type { ActiveSet } from './active-set.js';

/** How a descent ended. `imprecise` asks for float64. */
export type Outcome = Exclude<Status, 'optimal' | 'infeasible'> | 'reached' | 'imprecise';

/** The settings and running totals of one solve. */
export interface Run {
  readonly workspace: Workspace;
  readonly control: Monitor;
  readonly shrinking: boolean;
  readonly maxIterations: number;
  /** The size of the linear term, against which β and errors are judged large. */
  readonly unit: number;
  /** Given for stepping: called after each single pair update, with the gradient up to date. */
  readonly onStep?: (set: WorkingSet) => void;
  tiles: MeasuredTiles;
  iterations: number;
  objective: number;
  negativeCurvature: boolean;
  /** The time given to pairs since the last Newton step, by estimate, in nanoseconds. */
  credit: number;
  /** A bound on the float64 rounding that updates have left in the gradient. */
  drift: number;
  /** In float64, the rounding of a kernel value, and of the gradient, below which a gap means nothing. */
  grain: number;
  blur: number;
}

/** A set this small is solved whole, and so is one whose tile takes less than this long. */
const SMALL = 200;
const WHOLE_TILE_NS = 2e5;
/** A working set is solved until its gap is this share of the whole gap. */
const INNER_SHARE = 0.25;
/** The same on a stored matrix, where copying a tile is most of a round's cost. */
const REUSED_SHARE = 0.02;
/** The same for a shrunken set, or a small one that has every violator, where going further wastes less. */
const OUTER_SHARE = 2e-3;
/** The same for a whole small problem, where only the rounding of float32 pulls sets a limit. */
const WHOLE_SHARE = 2e-4;
/** Shrinking copies and repacks, so it waits until it would leave less than this share. */
const SHRINK_SHARE = 0.4;
/** A set this small gains less from shrinking than it costs, unless there is no SIMD. */
const FEWEST_TO_SHRINK = 5000;
const SLICE_NS = 2e6;
/** A Newton step is taken once pairs have cost this share of one, as it usually saves far more. */
const NEWTON_EAGERNESS = 0.4;
/** Past this error in the gradient, as a share of the linear term, only float64 will do. */
export const ROUGHEST = 0.03;

/** Moves the variables of `active` until its gap is within `target`. `kept` are the free ones to carry. */
export function* descend(
  run: Run,
  active: ActiveSet,
  target: number,
  kept: number[],
): Steps<Outcome> {
  const { control, tiles } = run;
  const fewest = run.workspace.simd ? FEWEST_TO_SHRINK : SMALL;
  const fewEnough = tiles.reused ? SMALL : Math.max(SMALL, Math.sqrt(WHOLE_TILE_NS / tiles.cost));
  const size = active.variables.segments.at(-1)!;
  let set: WorkingSet | undefined;
  try {
    for (let idleRounds = 0, lastGap = 0, step = 1; ;) {
      const gap = active.scan();
      if (Number.isNaN(gap) || idleRounds > 3) return 'stalled';
      control.report(() => ({ iterations: run.iterations, objective: run.objective, gap }));
      if (gap <= Math.max(target, run.blur)) return 'reached';
      if (control.expired()) return 'time-limit';
      if (run.iterations >= run.maxIterations) return 'iteration-limit';

      const contenders = run.shrinking && size > fewest && fewContenders(active, size);
      if (contenders) {
        set?.free();
        set = undefined;
        const innerTarget = Math.max(target, OUTER_SHARE * gap);
        const outcome = yield* descendWithin(run, active, contenders, innerTarget, kept);
        if (outcome !== 'reached') return outcome;
        continue;
      }

      const roomy = run.onStep ? Infinity : fewEnough + 1.5 * kept.length;
      const whole =
        size <= Math.min(roomy, active.top.length > 2 ? 4 * SMALL : LARGEST_WORKING_SET);
      const fresh = freshCount(active, kept.length, tiles);
      const { chosen, everyViolator } = whole
        ? { chosen: range(size), everyViolator: true }
        : selectWorkingSet(active, kept, fresh, step);
      if (!set?.hasRoomFor(chosen.length)) {
        set?.free();
        set = new WorkingSet(active, tiles.Values, chosen.length);
      }
      yield* set.take(whole ? chosen : chosen.slice().sort());
      const share =
        everyViolator && set.size <= Math.max(2 * SMALL, fewEnough)
          ? whole
            ? WHOLE_SHARE
            : OUTER_SHARE
          : tiles.reused
            ? REUSED_SHARE
            : INNER_SHARE;
      const steps = yield* solveWorkingSet(
        run,
        set,
        Math.max(0.9 * target, 0.9 * run.blur, share * gap),
      );
      yield* active.move(new Int32Array(set.slots), set.beta);
      idleRounds = account(run, active, set) > 0 ? 0 : idleRounds + 1;
      if (steps > 0) run.onStep?.(set);
      const outcome = judgeSize(run, set);
      if (outcome) return outcome;
      keepFree(active, chosen, kept);
      // In few dimensions the worst violators are near copies, and a few steps settle them all.
      const crowded = steps < 0.8 * fresh && gap > 0.5 * lastGap;
      step = crowded ? Math.min(2 * step + 1, (size / fresh / 4) | 1) : (step >> 1) | 1;
      lastGap = gap;
    }
  } finally {
    set?.free();
  }
}

/** The variables that could be in a violating pair, if they are few. A sample usually settles it. */
function fewContenders(active: ActiveSet, size: number): Int32Array | undefined {
  const step = 2 * Math.floor(size / 256) + 1;
  if (1.1 * step * active.contenders(0, step).length >= SHRINK_SHARE * size) return undefined;
  const contenders = active.contenders(0);
  return contenders.length < SHRINK_SHARE * size ? contenders : undefined;
}

/** Solves the contenders alone, then brings the others' gradient up to date. */
function* descendWithin(
  run: Run,
  active: ActiveSet,
  members: Int32Array,
  target: number,
  kept: number[],
): Steps<Outcome> {
  const inner = active.shrinkTo(members);
  if (run.tiles.cost <= DEAR && active.cache.stride > 2 ** 17) active.cache.unpack();
  // Free variables always contend, so each kept one has a place in the inner set.
  kept.forEach((at, k) => (kept[k] = countBelow(members, at)));
  let outcome: Outcome;
  try {
    outcome = yield* descend(run, inner, target, kept);
  } finally {
    inner.free();
  }
  kept.forEach((at, k) => (kept[k] = members[at]));
  yield* active.move(members, inner.variables.beta);
  return outcome;
}

/** Climbs by pairs, with a Newton step whenever they drag on. */
function* solveWorkingSet(run: Run, set: WorkingSet, tolerance: number): Steps<number> {
  const { workspace, tiles, onStep } = run;
  const single = tiles.Values.BYTES_PER_ELEMENT === 4;
  const leastCurvature = 1e3 * run.grain || (single ? 1e-7 : 1e-13) * (set.magnitude || 1);
  const cost = stepCost(set);
  const most = onStep ? 1 : Math.min(run.maxIterations - run.iterations, 100 * set.size);
  let steps = 0;
  for (let maxSteps = Math.min(most, 3 * set.size); maxSteps > 0;) {
    yield* climb(workspace, set, { tolerance, leastCurvature, maxSteps });
    steps += set.record[STEPS];
    run.credit += set.record[STEPS] * cost;
    if (set.record[STEPS] < maxSteps || onStep || run.control.expired()) break;
    const free = freePositions(set);
    const price = NEWTON_EAGERNESS * newtonCost(free.length, set.size);
    if (run.credit >= price && free.length > 1) {
      run.credit = 0;
      yield* newton(workspace, tiles, set, free);
      if (judgeSize(run, set)) break;
    }
    maxSteps = Math.min(
      most - steps,
      Math.ceil(Math.min(SLICE_NS, Math.max(price - run.credit, price / 4)) / cost),
    );
  }
  const beta = set.beta.subarray(0, set.size);
  snap(beta, set.lower, set.upper, 1e-14 * maxAbs(beta));
  run.iterations += steps;
  run.negativeCurvature ||= set.record[CURVATURE] < -(100 * tiles.roundoff + 1e-5 * set.magnitude);
  return steps;
}

/** Updates the totals after a move, and gives the fall in the objective. */
function account(run: Run, active: ActiveSet, set: WorkingSet): number {
  const { groups, segments, slots, beta, before } = set;
  const { pull, product } = active;
  const { row, linear } = active.variables;
  let fall = 0;
  let distance = 0;
  for (let segment = 0; segment < groups.length; segment++) {
    const centre = active.middle(groups[segment]);
    for (let k = segments[segment]; k < segments[segment + 1]; k++) {
      const change = beta[k] - before[k];
      if (change === 0) continue;
      const at = slots[k];
      fall += change * ((pull[at] - product[row[at]] - linear[at]) / 2 - centre);
      distance += Math.abs(change);
    }
  }
  run.drift += Number.EPSILON * set.magnitude * distance;
  run.objective -= fall;
  return fall;
}

/** Ends a descent whose variables have outgrown its arithmetic. */
function judgeSize(run: Run, set: WorkingSet): Outcome | undefined {
  const { tiles, unit } = run;
  const { lower, upper } = set;
  const beta = set.beta.subarray(0, set.size);
  if (tiles.Values.BYTES_PER_ELEMENT === 4) {
    return sumError(tiles.roundoff, beta) > ROUGHEST * unit ? 'imprecise' : undefined;
  }
  run.blur = Math.min(sumError(run.grain, beta) / 4, ROUGHEST * unit);
  // Past this, float64 cannot tell the curvature along β from none.
  const limit = (1e12 * unit) / (set.magnitude + tiles.offset || 1);
  const escaped = beta.some(
    (value, k) => !(Math.abs(value) <= limit) && !Number.isFinite(upper[k] - lower[k]),
  );
  return escaped && Number.isFinite(set.magnitude) ? 'unbounded' : undefined;
}

// The two levels: choose a working set, solve it on its own tile, update the gradient, and shrink.
import { range } from '@svm/kernels';
import { sumError } from '@svm/kernels/runtime';
import type { MeasuredTiles, Steps, Workspace } from '@svm/kernels/runtime';
import type { Monitor, Status } from '@svm/qp';
import { countBelow } from '../arrays.js';
import { DEAR } from '../rows/row-cache.js';
import { climb, CURVATURE, stepCost, STEPS } from '../working-set/climb.js';
import { freePositions, newton, newtonCost } from '../working-set/newton.js';
import { selectWorkingSet } from '../working-set/select.js';
import {
  closeWorkingSet,
  LARGEST_WORKING_SET,
  loadWorkingSet,
  openWorkingSet,
} from '../working-set/working-set.js';
import type { WorkingSet } from '../working-set/working-set.js';

import type { ActiveSet } from './active-set.js';

const T = (globalThis as unknown as { T?: Record<string, number> }).T ?? {};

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
  readonly onStep?: (set: WorkingSet, before: Float64Array) => void;
  tiles: MeasuredTiles;
  iterations: number;
  objective: number;
  negativeCurvature: boolean;
  /** The time given to pairs since the last Newton step, by estimate, in nanoseconds. */
  credit: number;
  /** A bound on the float64 rounding that updates have left in the gradient. */
  drift: number;
}

/** A set this small is solved whole. */
const SMALL = T.small ?? 96;
/** A working set is solved until its gap is this share of the whole gap. */
const INNER_SHARE = T.inner ?? 0.1;
/** A shrunken set is solved until its gap is this share of the gap at which it was chosen. */
const SHRUNK_SHARE = T.shrunk ?? 0.02;
const SLICE_NS = 2e6;
/** Past this error in the gradient, as a share of the linear term, only float64 will do. */
export const ROUGHEST = 0.03;

/** Moves the variables of `active` until its gap is within `target`. */
export function* descend(
  run: Run,
  active: ActiveSet,
  target: number,
  kept: number[] = [],
): Steps<Outcome> {
  const { workspace, control, tiles } = run;
  const size = active.variables.segments.at(-1)!;
  // A sample of the variables tells whether shrinking is worth its copying.
  const sampling = 2 * Math.floor(size / 256) + 1;
  let set: WorkingSet | undefined;
  try {
    for (let idleRounds = 0; ;) {
      const gap = active.scan();
      if (Number.isNaN(gap) || idleRounds > 3) return 'stalled';
      control.report(() => ({ iterations: run.iterations, objective: run.objective, gap }));
      if (gap <= target) return 'reached';
      if (control.expired()) return 'time-limit';
      if (run.iterations >= run.maxIterations) return 'iteration-limit';

      const margin = (T.margin ?? 0) * gap;
      const few = (count: number): boolean => count < (T.shrink ?? 0.5) * size;
      const worthwhile =
        run.shrinking &&
        size > SMALL &&
        few(1.1 * sampling * active.contenders(margin, sampling).length);
      const contenders = worthwhile && active.contenders(margin);
      if (contenders && few(contenders.length)) {
        const outcome = yield* descendWithin(
          run,
          active,
          contenders,
          Math.max(target, SHRUNK_SHARE * gap),
          kept,
        );
        if (outcome !== 'reached') return outcome;
        continue;
      }

      const whole =
        size <=
        (run.onStep
          ? LARGEST_WORKING_SET
          : Math.min(LARGEST_WORKING_SET, SMALL + 1.5 * kept.length));
      const fresh = freshCount(size, kept.length, active.top.length);
      const members = whole ? range(size) : selectWorkingSet(active, kept, fresh);
      if (!whole || set?.members.length !== size) {
        closeWorkingSet(workspace, set);
        set = undefined;
        set = yield* openWorkingSet(workspace, tiles.Values, active, members);
      }
      loadWorkingSet(set, active);
      const before = set.beta.slice();
      const steps = yield* solveWorkingSet(run, set, Math.max(0.9 * target, INNER_SHARE * gap));
      yield* active.move(set.slots, set.beta);
      idleRounds = account(run, active, set, before) > 0 ? 0 : idleRounds + 1;
      T.outer++;

      T.tile += set.size ** 2;
      T.steps += steps;
      T.stepWork += steps * set.size;
      if (steps > 0) run.onStep?.(set, before);
      const outcome = judgeSize(run, set);
      if (outcome) return outcome;
      keepFree(active, set, kept, steps);
    }
  } finally {
    closeWorkingSet(workspace, set);
  }
}

/** Solves the contenders alone, then brings the others' gradient up to date. */
function* descendWithin(
  run: Run,
  active: ActiveSet,
  members: number[],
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

/** How many new violators to take from each end. Few keep the choice well informed; many spread the overhead. */
function freshCount(size: number, kept: number, groups: number): number {
  const wanted = Math.max(
    T.fresh ?? 16,
    (T.root ?? 0.4) * Math.sqrt(size),
    kept * (T.share ?? 0.15),
  );
  return Math.ceil(Math.min(wanted, groups > 2 ? 64 : LARGEST_WORKING_SET / 8));
}

/** Carries free variables over, as long as they interact enough to need several steps each. */
function keepFree(active: ActiveSet, set: WorkingSet, kept: number[], steps: number): void {
  const free = set.slots.filter((at) => at >= 0 && active.isFree(at));
  const entangled = steps > (T.ratio ?? 1.5) * free.length;
  const room = entangled
    ? (T.cap ?? 0.75 * LARGEST_WORKING_SET)
    : Math.max(T.keep ?? 32, Math.floor(0.8 * kept.length));
  const limit = Math.min(room, set.groups.length > 2 ? 256 : Infinity);
  // When there are too many, those that have been here longest make way.
  const order =
    free.length > limit
      ? [...new Set([...kept.filter((at) => active.isFree(at)), ...free])].slice(-limit)
      : free;
  kept.splice(0, kept.length, ...order);
}

/** Climbs by pairs, with a Newton step whenever the pairs have cost as much as one would. */
function* solveWorkingSet(run: Run, set: WorkingSet, tolerance: number): Steps<number> {
  const { workspace, tiles, onStep } = run;
  const single = tiles.Values.BYTES_PER_ELEMENT === 4;
  const leastCurvature = (single ? 1e-7 : 1e-13) * (set.magnitude || 1);
  const cost = stepCost(set);
  const most = onStep ? 1 : Math.min(run.maxIterations - run.iterations, 100 * set.size);
  let steps = 0;
  for (let maxSteps = Math.min(most, 3 * set.size); maxSteps > 0;) {
    yield* climb(workspace, set, { tolerance, leastCurvature, maxSteps });
    steps += set.record[STEPS];
    run.credit += set.record[STEPS] * cost;
    if (set.record[STEPS] < maxSteps || onStep || run.control.expired()) break;
    const free = freePositions(set);
    const price = (T.price ?? 1) * newtonCost(free.length, set.size);
    if (run.credit >= price && free.length > 1) {
      run.credit = 0;
      T.newton++;
      yield* newton(set, free, tiles.offset, tiles.roundoff);
      if (judgeSize(run, set)) break;
    }
    maxSteps = Math.min(
      most - steps,
      Math.ceil(Math.min(SLICE_NS, Math.max(price - run.credit, price / 4)) / cost),
    );
  }
  run.iterations += steps;
  run.negativeCurvature ||= set.record[CURVATURE] < -(100 * tiles.roundoff + 1e-5 * set.magnitude);
  return steps;
}

/** Updates the totals after a move, and gives the fall in the objective. */
function account(run: Run, active: ActiveSet, set: WorkingSet, before: Float64Array): number {
  const { row, linear } = active.variables;
  let fall = 0;
  set.groups.forEach((group, segment) => {
    const centre = (active.top[group] + active.bottom[group]) / 2;
    for (let k = set.segments[segment]; k < set.segments[segment + 1]; k++) {
      const change = set.beta[k] - before[k];
      if (change === 0) continue;
      const at = set.slots[k];
      fall += change * ((active.pull[at] - active.product[row[at]] - linear[at]) / 2 - centre);
      run.drift += Number.EPSILON * set.magnitude * Math.abs(change);
    }
  });
  run.objective -= fall;
  return fall;
}

/** Ends a descent whose variables have outgrown its arithmetic. */
function judgeSize({ tiles, unit }: Run, set: WorkingSet): Outcome | undefined {
  const { beta, lower, upper } = set;
  if (tiles.Values.BYTES_PER_ELEMENT === 4) {
    return sumError(tiles.roundoff, beta) > ROUGHEST * unit ? 'imprecise' : undefined;
  }
  // Past this, float64 cannot tell the curvature along β from none.
  const limit = (1e12 * unit) / (set.magnitude + tiles.offset || 1);
  const escaped = beta.some(
    (value, k) => Math.abs(value) > limit && !Number.isFinite(value > 0 ? upper[k] : lower[k]),
  );
  return escaped ? 'unbounded' : undefined;
}

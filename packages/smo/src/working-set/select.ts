import type { ActiveSet } from '../solve/active-set.js';
import { LARGEST_WORKING_SET } from './working-set.js';
import type { WorkingSet } from './working-set.js';

/** Keeps the members with the highest positive scores, in a heap whose root is the lowest. */
class Best {
  private readonly scores: number[] = [];
  readonly members: number[] = [];

  constructor(size: number) {
    for (let at = 0; at < size; at++) {
      this.scores.push(Number.MIN_VALUE);
      this.members.push(-1);
    }
  }

  /** Replaces the lowest, and gives the new score to beat. */
  offer(score: number, member: number): number {
    const { scores, members } = this;
    let at = 0;
    for (let child = 1; child < scores.length; child = 2 * at + 1) {
      if (child + 1 < scores.length && scores[child + 1] < scores[child]) child++;
      if (scores[child] >= score) break;
      scores[at] = scores[child];
      members[at] = members[child];
      at = child;
    }
    scores[at] = score;
    members[at] = member;
    return scores[0];
  }
}

/** The `kept` variables, and up to `fresh` of the worst other violators from each end, ascending. */
export function selectWorkingSet(
  active: ActiveSet,
  kept: readonly number[],
  fresh: number,
): Int32Array {
  const { segments, beta } = active.variables;
  const { pull, ceiling, floor } = active;
  const risers = new Best(fresh);
  const fallers = new Best(fresh);
  // A variable already chosen is barred as if it could not move.
  for (const at of kept) ceiling[at] = floor[at] = Infinity;
  let riseBar = 0;
  let fallBar = 0;
  for (let group = 0; group < active.top.length; group++) {
    const top = active.top[group];
    const bottom = active.bottom[group];
    for (let at = segments[group], end = segments[group + 1]; at < end; at++) {
      const rise = pull[at] - bottom - ceiling[at];
      const fall = top - pull[at] - floor[at];
      if (rise > riseBar) riseBar = risers.offer(rise, at);
      if (fall > fallBar) fallBar = fallers.offer(fall, at);
    }
  }
  const chosen = [...kept];
  for (const at of risers.members) {
    if (at < 0) continue;
    chosen.push(at);
    floor[at] = Infinity;
  }
  for (const at of fallers.members) if (at >= 0 && floor[at] === 0) chosen.push(at);
  for (const at of chosen) active.place(at, beta[at]);
  return new Int32Array(chosen).sort();
}

/** Every group is padded, so with many of them a working set must have fewer members. */
function capacity(active: ActiveSet): number {
  return active.top.length > 2 ? LARGEST_WORKING_SET / 4 : LARGEST_WORKING_SET;
}

/**
 * How many violators to take from each end. Few keep the choice well informed, so that fewer `dear`
 * rows are computed in vain; many spread the cost of a round.
 */
export function freshCount(active: ActiveSet, kept: number, dear: boolean): number {
  const base = Math.max(48, Math.sqrt(active.pull.length)) * (dear ? 0.6 : 1);
  return Math.ceil(Math.min(Math.max(base, kept * (dear ? 0.25 : 0.4)), capacity(active) / 8));
}

/** Carries the free variables over in `kept`. When they are too many, the longest kept make way. */
export function keepFree(active: ActiveSet, set: WorkingSet, kept: number[]): void {
  const isFree = (at: number): boolean => at >= 0 && active.isFree(at);
  const free = set.slots.filter(isFree);
  const limit = 0.75 * capacity(active);
  const staying =
    free.length > limit ? [...new Set([...kept.filter(isFree), ...free])].slice(-limit) : free;
  kept.splice(0, kept.length, ...staying);
}

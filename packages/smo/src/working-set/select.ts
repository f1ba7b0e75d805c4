import type { ActiveSet } from '../solve/active-set.js';

/** Keeps the members with the highest positive scores, in a heap whose root is the lowest. */
class Best {
  readonly scores: Float64Array;
  readonly members: Int32Array;

  constructor(size: number) {
    this.scores = new Float64Array(size);
    this.members = new Int32Array(size).fill(-1);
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
  contenders: Int32Array,
  kept: readonly number[],
  fresh: number,
  marks: Uint8Array,
): Int32Array {
  const { segments, beta, lower, upper } = active.variables;
  const { pull } = active;
  const chosen = [...kept];
  for (const at of kept) marks[at] = 1;
  const [risers, fallers] = [new Best(fresh), new Best(fresh)];
  let riseBar = 0;
  let fallBar = 0;
  for (let group = 0, k = 0; group < active.top.length; group++) {
    const [top, bottom, end] = [active.top[group], active.bottom[group], segments[group + 1]];
    for (; k < contenders.length && contenders[k] < end; k++) {
      const at = contenders[k];
      const rise = pull[at] - bottom;
      const fall = top - pull[at];
      if (+(rise > riseBar) & +(beta[at] < upper[at]) && !marks[at])
        riseBar = risers.offer(rise, at);
      if (+(fall > fallBar) & +(beta[at] > lower[at]) && !marks[at])
        fallBar = fallers.offer(fall, at);
    }
  }
  for (const { members } of [risers, fallers]) {
    for (const at of members) if (at >= 0 && !marks[at]) marks[chosen[chosen.push(at) - 1]] = 1;
  }
  for (const at of chosen) marks[at] = 0;
  return new Int32Array(chosen).sort();
}

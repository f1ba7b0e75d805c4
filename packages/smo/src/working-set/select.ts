import type { MeasuredTiles } from '@svm/kernels/runtime';
import { directLoops } from '../loops.js';
import { DEAR } from '../rows/row-cache.js';
import type { ActiveSet } from '../solve/active-set.js';
import { LARGEST_WORKING_SET } from './working-set.js';

/** The scalar counterpart of `offer`: `heap` holds (score, variable) pairs, the lowest score first. */
function offerScalar(
  start: number,
  end: number,
  step: number,
  scoreOf: (at: number) => number,
  heap: Float64Array,
): void {
  for (let at = start; at < end; at += step) {
    const score = scoreOf(at);
    if (!(score > heap[0])) continue;
    let node = 0;
    for (let child = 2; child < heap.length; child = 2 * node + 2) {
      if (heap[child + 2] < heap[child]) child += 2;
      if (heap[child] >= score) break;
      heap.copyWithin(node, child, child + 2);
      node = child;
    }
    heap.set([score, at], node);
  }
}

/** A variable already chosen is barred as if it could not move. */
function bar(barrier: Float64Array, chosen: readonly number[]): void {
  for (let k = 0; k < chosen.length; k++) barrier[chosen[k]] = Infinity;
}

function collect(heap: Float64Array, chosen: number[]): void {
  for (let at = 0; at < heap.length; at += 2) if (heap[at] > 0) chosen.push(heap[at + 1] | 0);
}

/** Adds to `chosen` up to `count` of the worst violators that may rise (sign 1) or fall (sign −1), and gives how many. */
function addViolators(
  active: ActiveSet,
  sign: number,
  count: number,
  chosen: number[],
  step = 1,
): number {
  const { workspace, pull } = active;
  const { segments } = active.variables;
  const barrier = sign > 0 ? active.ceiling : active.floor;
  const levels = sign > 0 ? active.bottom : active.top;
  const loops = directLoops(workspace);
  const heap = workspace.alloc(Float64Array, 2 * count).fill(0);
  bar(barrier, chosen);
  levels.forEach((level, group) => {
    const [start, end] = [segments[group] + (chosen.length % step), segments[group + 1]];
    if (loops)
      loops.offer(
        start,
        end,
        step,
        pull.byteOffset,
        barrier.byteOffset,
        sign,
        level,
        heap.byteOffset,
        count,
      );
    else offerScalar(start, end, step, (at) => sign * (pull[at] - level) - barrier[at], heap);
  });
  const before = chosen.length;
  collect(heap, chosen);
  workspace.free(heap);
  return chosen.length - before;
}

/**
 * The `kept` variables, then up to `fresh` of the worst other violators from each end. With a `step`
 * over 1, most come from every `step`th variable, and so differ more from each other.
 */
export function selectWorkingSet(
  active: ActiveSet,
  kept: readonly number[],
  fresh: number,
  step: number,
): { chosen: Int32Array; everyViolator: boolean } {
  const chosen = [...kept];
  const worst = step > 1 ? Math.ceil(fresh / 4) : fresh;
  let everyViolator = true;
  for (const sign of [1, -1]) {
    if (addViolators(active, sign, worst, chosen) === worst) everyViolator = false;
    if (step > 1) addViolators(active, sign, fresh - worst, chosen, step);
  }
  const members = new Int32Array(chosen);
  active.markBounds(members);
  return { chosen: members, everyViolator };
}

/** Every group is padded, so with many of them a working set must have fewer members. */
function capacity(active: ActiveSet): number {
  return active.top.length > 2 ? LARGEST_WORKING_SET / 4 : LARGEST_WORKING_SET;
}

/**
 * How many violators to take from each end. Few keep the choice well informed, so that fewer dear
 * rows are computed in vain; many spread the cost of a round.
 */
export function freshCount(active: ActiveSet, kept: number, tiles: MeasuredTiles): number {
  // A reused Gram's cost depends on the budget, which must not change the result.
  const dear = !tiles.reused && tiles.cost > DEAR;
  const base = Math.max(tiles.reused ? 128 : 48, Math.sqrt(active.pull.length)) * (dear ? 0.6 : 1);
  return Math.ceil(Math.min(Math.max(base, kept * (dear ? 0.25 : 0.4)), capacity(active) / 8));
}

/** Makes `kept` the free variables to carry over. When they are too many, the longest kept make way. */
export function keepFree(active: ActiveSet, chosen: Int32Array, kept: number[]): void {
  kept.length = 0;
  for (let k = 0; k < chosen.length; k++) if (active.isFree(chosen[k])) kept.push(chosen[k]);
  kept.splice(0, kept.length - 0.75 * capacity(active));
}

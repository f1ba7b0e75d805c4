import type { MeasuredTiles } from '@svm/kernels/runtime';
import { directLoops } from '../loops.js';
import { DEAR } from '../rows/row-cache.js';
import type { ActiveSet } from '../solve/active-set.js';
import { LARGEST_WORKING_SET } from './working-set.js';
import type { WorkingSet } from './working-set.js';

/** The scalar counterpart of `offer`: `heap` holds (score, variable) pairs, the lowest score first. */
function offerScalar(
  start: number,
  end: number,
  scoreOf: (at: number) => number,
  heap: Float64Array,
): void {
  for (let at = start; at < end; at++) {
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

/** Adds to `chosen` up to `count` of the worst violators that may rise (sign 1) or fall (sign −1). */
function addViolators(active: ActiveSet, sign: number, count: number, chosen: number[]): void {
  const { workspace, pull } = active;
  const { segments } = active.variables;
  const barrier = sign > 0 ? active.ceiling : active.floor;
  const levels = sign > 0 ? active.bottom : active.top;
  const loops = directLoops(workspace);
  const heap = workspace.alloc(Float64Array, 2 * count);
  for (let at = 0; at < heap.length; at++) heap[at] = 0;
  // A variable already chosen is barred as if it could not move.
  for (const at of chosen) barrier[at] = Infinity;
  levels.forEach((level, group) => {
    const [start, end] = [segments[group], segments[group + 1]];
    if (loops)
      loops.offer(
        start,
        end,
        pull.byteOffset,
        barrier.byteOffset,
        sign,
        level,
        heap.byteOffset,
        count,
      );
    else offerScalar(start, end, (at) => sign * (pull[at] - level) - barrier[at], heap);
  });
  for (let at = 0; at < heap.length; at += 2) if (heap[at] > 0) chosen.push(heap[at + 1] | 0);
  workspace.free(heap);
}

/** The `kept` variables, and up to `fresh` of the worst other violators from each end, ascending. */
export function selectWorkingSet(
  active: ActiveSet,
  kept: readonly number[],
  fresh: number,
): Int32Array {
  const chosen = [...kept];
  addViolators(active, 1, fresh, chosen);
  addViolators(active, -1, fresh, chosen);
  for (const at of chosen) active.place(at, active.variables.beta[at]);
  return new Int32Array(chosen).sort();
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

/** Carries the free variables over in `kept`. When they are too many, the longest kept make way. */
export function keepFree(active: ActiveSet, set: WorkingSet, kept: number[]): void {
  const isFree = (at: number): boolean => at >= 0 && active.isFree(at);
  const free = set.slots.filter(isFree);
  const limit = 0.75 * capacity(active);
  const staying =
    free.length > limit ? [...new Set([...kept.filter(isFree), ...free])].slice(-limit) : free;
  kept.splice(0, kept.length, ...staying);
}

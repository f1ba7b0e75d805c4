import type { Floats } from '@svm/kernels';
import { strideFor } from '@svm/kernels/runtime';
import type { ArrayType, Steps, Workspace } from '@svm/kernels/runtime';
import { countBelow } from '../arrays.js';
import type { ActiveSet } from '../solve/active-set.js';
import type { Subproblem } from './climb.js';

/** The SIMD loop has twelve bits for a position, and each group is padded. */
export const LARGEST_WORKING_SET = 2048;

/** Some variables of an active set, laid out as a subproblem. */
export interface WorkingSet extends Subproblem {
  readonly members: Int32Array;
  /** The variable at each position, or −1 for padding. */
  readonly slots: number[];
  /** The group of each segment. */
  readonly groups: number[];
  /** The largest size of a diagonal entry or an entry of the first row. */
  readonly magnitude: number;
}

/** Lays the members out, and fetches their tile. */
export function* openWorkingSet(
  workspace: Workspace,
  Values: ArrayType<Floats>,
  active: ActiveSet,
  members: Int32Array,
): Steps<WorkingSet> {
  const slots: number[] = [];
  const groups: number[] = [];
  const starts = [0];
  for (let group = 0, k = 0; k < members.length; group++) {
    const end = countBelow(members, active.variables.segments[group + 1]);
    if (k === end) continue;
    while (k < end) slots.push(members[k++]);
    while (slots.length % 4 > 0) slots.push(-1);
    groups.push(group);
    starts.push(slots.length);
  }
  const size = slots.length;
  const stride = strideFor(size);
  const tile = workspace.alloc(Values, size * stride);
  const { row } = active.variables;
  const rows = new Int32Array(size);
  for (let k = 0; k < size; k++) rows[k] = row[slots[k] < 0 ? members[0] : slots[k]];
  yield* active.cache.square(rows, tile);

  const vectors = workspace.alloc(Values, 6 * stride);
  const variables = workspace.alloc(Float64Array, 3 * stride);
  let magnitude = 0;
  for (let k = 0; k < size; k++) {
    vectors[stride + k] = tile[k * stride + k];
    magnitude = Math.max(magnitude, Math.abs(vectors[stride + k]), Math.abs(tile[k]));
  }
  const [beta, lower, upper] = [0, 1, 2].map((part) =>
    variables.subarray(part * stride, part * stride + size),
  );
  const segments = workspace.copy(Int32Array, starts);
  const record = workspace.alloc(Float64Array, 5).fill(0);
  const pull = vectors.subarray(0, size);
  return {
    members,
    slots,
    groups,
    magnitude,
    size,
    stride,
    tile,
    vectors,
    variables,
    segments,
    record,
    pull,
    beta,
    lower,
    upper,
  };
}

/** Copies in the members' present state. Pulls are centred on each group's, to keep their digits. */
export function loadWorkingSet(set: WorkingSet, active: ActiveSet): void {
  const { slots, segments, pull } = set;
  const { beta, lower, upper } = active.variables;
  set.groups.forEach((group, segment) => {
    const middle = (active.top[group] + active.bottom[group]) / 2;
    const centre = Number.isFinite(middle) ? middle : 0;
    for (let k = segments[segment]; k < segments[segment + 1]; k++) {
      const at = slots[k];
      pull[k] = at < 0 ? 0 : active.pull[at] - centre;
      set.beta[k] = at < 0 ? 0 : beta[at];
      set.lower[k] = at < 0 ? 0 : lower[at];
      set.upper[k] = at < 0 ? 0 : upper[at];
    }
  });
}

export function closeWorkingSet(workspace: Workspace, set: WorkingSet | undefined): void {
  if (set) workspace.free(set.tile, set.vectors, set.variables, set.segments, set.record);
}

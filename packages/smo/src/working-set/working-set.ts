import type { Floats } from '@svm/kernels';
import { strideFor } from '@svm/kernels/runtime';
import type { ArrayType, Steps } from '@svm/kernels/runtime';
import { countBelow } from '../arrays.js';
import { fillTile } from '../rows/tile.js';
import type { ActiveSet } from '../solve/active-set.js';
import type { Subproblem } from './climb.js';

/** The SIMD loop has twelve bits for a position, and each group is padded. */
export const LARGEST_WORKING_SET = 2048;

const PADDING = -1;
const VACANT = -2;

/**
 * Some variables of an active set, laid out as a subproblem. A variable that stays from one round
 * to the next keeps its position, so only the newcomers' part of the tile is fetched.
 */
export class WorkingSet implements Subproblem {
  size = 0;
  readonly stride: number;
  readonly tile: Floats;
  readonly vectors: Floats;
  readonly variables: Float64Array;
  readonly segments: Int32Array;
  readonly record: Float64Array;
  readonly beta: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The group of each segment. */
  groups: number[] = [];
  /** The variable at each position; negative for padding. */
  readonly slots: number[] = [];
  /** `beta` as it was loaded. */
  readonly before: number[] = [];
  /** The largest size of a diagonal entry or an entry of the first row. */
  magnitude = 0.5;
  /** The row of the active set's cache at each position. */
  private readonly rows: number[] = [];

  /** It has room for `count` members, and for some growth. */
  constructor(
    private readonly active: ActiveSet,
    Values: ArrayType<Floats>,
    count: number,
  ) {
    const { workspace } = active;
    const most = Math.min(3 * count, Math.max(count, LARGEST_WORKING_SET), active.pull.length);
    // An odd count of strips keeps a column's entries from competing for the same cache lines.
    const stride = (this.stride = strideFor(this.padded(most)) | 32);
    this.tile = workspace.alloc(Values, stride * stride);
    this.vectors = workspace.alloc(Values, 4 * stride);
    this.beta = this.variables = workspace.alloc(Float64Array, 3 * stride);
    this.lower = this.variables.subarray(stride);
    this.upper = this.variables.subarray(2 * stride);
    this.segments = workspace.alloc(Int32Array, active.top.length + 1);
    this.record = workspace.alloc(Float64Array, 5);
  }

  hasRoomFor(count: number): boolean {
    return this.padded(count) <= this.stride;
  }

  /** Takes these members, which are ascending, with their tile and their present state. */
  *take(members: Int32Array): Steps {
    const fresh = this.layOut(members);
    yield* fillTile(this.active.cache, this, new Int32Array(this.rows), new Int32Array(fresh));
    this.load();
  }

  free(): void {
    this.active.workspace.free(this.tile, this.vectors, this.variables, this.segments, this.record);
  }

  private padded(count: number): number {
    return count + 3 * Math.min(count, this.active.top.length);
  }

  /** Gives the positions whose variable has changed. */
  private layOut(members: Int32Array): number[] {
    const { slots, rows, segments } = this;
    const { waiting, variables } = this.active;
    const fresh: number[] = [];
    const groups: number[] = (this.groups = []);
    let size = (segments[0] = 0);
    for (let group = 0, next = 0; next < members.length; group++) {
      const end = countBelow(members, variables.segments[group + 1]);
      if (next === end) continue;
      const start = size;
      size += (end - next + 3) & ~3;
      segments[groups.push(group)] = size;
      for (let k = next; k < end; k++) waiting[members[k]] = 1;
      for (let k = start; k < size; k++) {
        if (k < slots.length && slots[k] >= 0 && waiting[slots[k]]) waiting[slots[k]] = 0;
        else slots[k] = VACANT;
      }
      for (let k = start; k < size; k++) {
        if (slots[k] !== VACANT) continue;
        while (next < end && !waiting[members[next]]) next++;
        const at = members[next < end ? next : 0];
        slots[k] = next < end ? at : PADDING;
        rows[k] = variables.row[at];
        waiting[at] = 0;
        fresh.push(k);
      }
      next = end;
    }
    this.size = slots.length = rows.length = size;
    return fresh;
  }

  /** Pulls are centred on each group's, to keep their digits. */
  private load(): void {
    const { active, slots, segments, groups, stride, tile, vectors, variables, before } = this;
    const { beta, lower, upper } = active.variables;
    let magnitude = 0;
    for (let segment = 0; segment < groups.length; segment++) {
      const centre = active.middle(groups[segment]);
      for (let k = segments[segment]; k < segments[segment + 1]; k++) {
        const at = slots[k];
        const diagonal = tile[k * stride + k];
        vectors[k] = at < 0 ? 0 : active.pull[at] - centre;
        vectors[stride + k] = diagonal;
        variables[k] = before[k] = at < 0 ? 0 : beta[at];
        variables[stride + k] = at < 0 ? 0 : lower[at];
        variables[2 * stride + k] = at < 0 ? 0 : upper[at];
        magnitude = Math.max(magnitude, Math.abs(diagonal), Math.abs(tile[k]));
      }
    }
    this.magnitude = magnitude;
    this.record.fill(0);
  }
}

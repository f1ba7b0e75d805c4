import { range } from '@svm/kernels';
import { addressesOf } from '@svm/kernels/runtime';
import type { Steps, Workspace } from '@svm/kernels/runtime';
import { countBelow, floatArrays, numberRows, pick, pickRows } from '../arrays.js';
import { directLoops } from '../loops.js';
import type { Variables } from '../problem/signed-form.js';
import type { RowCache } from '../rows/row-cache.js';

const BARRIER = [Infinity, 0];

// prettier-ignore
function markBounds(
  members: Int32Array, beta: Float64Array, lower: Float64Array, upper: Float64Array,
  ceiling: Float64Array, floor: Float64Array,
): void {
  for (let k = 0; k < members.length; k++) {
    const at = members[k];
    ceiling[at] = BARRIER[+(beta[at] < upper[at])];
    floor[at] = BARRIER[+(beta[at] > lower[at])];
  }
}

/** Sets the members that change, and lists them and their changes. Negative members are padding. */
function assign(
  beta: Float64Array,
  members: Int32Array,
  values: Float64Array,
  changes: number[],
  moved: number[],
): number[] {
  for (let k = 0; k < members.length; k++) {
    const at = members[k];
    if (at < 0 || values[k] === beta[at]) continue;
    moved.push(at);
    changes.push(values[k] - beta[at]);
    beta[at] = values[k];
  }
  return moved;
}

/** The variables still in play, with their gradient. Shrinking nests a smaller one inside it. */
export class ActiveSet {
  readonly variables: Variables;
  /** Kβ by row, less the tiles' offset. */
  readonly product: Float64Array;
  /** The negative gradient, as of the last `scan`. */
  readonly pull: Float64Array;
  /** For each group, the largest pull that may rise and the smallest that may fall. */
  readonly top: Float64Array;
  readonly bottom: Float64Array;
  /** Infinity for a variable on that bound, else 0: subtracting it spares an unpredictable branch. */
  readonly ceiling: Float64Array;
  readonly floor: Float64Array;
  /** Scratch marks for laying out a working set; all 0 in between. */
  readonly waiting: Uint8Array;
  gap = Infinity;

  /** Copies in the workspace, for the WebAssembly pass. */
  private readonly row: Int32Array;
  private readonly linear: Float64Array;
  /** What a pass over one group found: top, bottom and the sum of the pulls. */
  private readonly found: Float64Array;
  private readonly addresses: number[];

  constructor(
    readonly workspace: Workspace,
    { segments, beta, lower, upper, linear, row }: Variables,
    readonly cache: RowCache,
  ) {
    // One shape for every set, or the optimised loops are thrown away at each shrinking.
    const variables = (this.variables = { segments, beta, lower, upper, linear, row });
    this.product = workspace.alloc(Float64Array, cache.stride);
    this.product.fill(0);
    this.pull = workspace.alloc(Float64Array, beta.length);
    this.ceiling = workspace.alloc(Float64Array, beta.length);
    this.floor = workspace.alloc(Float64Array, beta.length);
    this.row = workspace.copy(Int32Array, variables.row);
    this.linear = workspace.copy(Float64Array, variables.linear);
    this.found = workspace.alloc(Float64Array, 3);
    this.addresses = addressesOf(this.arrays());
    this.waiting = new Uint8Array(beta.length);
    this.markBounds(range(beta.length));
    this.top = new Float64Array(variables.segments.length - 1);
    this.bottom = new Float64Array(this.top.length);
  }

  /** Updates the pulls and the gap. With `error`, by row, the gap is the widest that it could be. */
  scan(error?: Float64Array): number {
    const { segments } = this.variables;
    const { found, addresses } = this;
    const loops = !error && directLoops(this.workspace);

    this.gap = 0;
    for (let group = 0; group < this.top.length; group++) {
      if (loops) loops.scan(segments[group], segments[group + 1], ...addresses);
      else this.scanScalar(segments[group], segments[group + 1], error);
      this.top[group] = found[0];
      this.bottom[group] = found[1];
      this.gap = Number.isFinite(found[2]) ? Math.max(this.gap, found[0] - found[1]) : NaN;
    }
    return this.gap;
  }

  /** Halfway between a group's two ends, or 0 when it lacks one. */
  middle(group: number): number {
    const middle = (this.top[group] + this.bottom[group]) / 2;
    return Number.isFinite(middle) ? middle : 0;
  }

  private scanScalar(start: number, end: number, error?: Float64Array): void {
    const { product, row, linear, ceiling, floor, pull } = this;
    let top = -Infinity;
    let bottom = Infinity;
    let total = 0;
    for (let at = start; at < end; at++) {
      const value = -(product[row[at]] + linear[at]);
      const doubt = error ? error[row[at]] : 0;
      pull[at] = value;
      total += value;
      if (value + doubt - ceiling[at] > top) top = value + doubt;
      if (value - doubt + floor[at] < bottom) bottom = value - doubt;
    }
    this.found.set([top, bottom, total]);
  }

  /** Of every `step`th variable, those within `margin` of being in a violating pair, ascending. */
  contenders(margin: number, step = 1): Int32Array {
    const { segments } = this.variables;
    const { pull, ceiling, floor } = this;
    const found: number[] = [];
    for (let group = 0; group < this.top.length; group++) {
      const top = this.top[group] + margin;
      const bottom = this.bottom[group] - margin;
      for (let at = segments[group], end = segments[group + 1]; at < end; at += step) {
        if (pull[at] - bottom - ceiling[at] >= 0 || top - pull[at] - floor[at] >= 0) found.push(at);
      }
    }
    return new Int32Array(found);
  }

  /** Brings `ceiling` and `floor` up to date for these variables. */
  markBounds(members: Int32Array): void {
    const { beta, lower, upper } = this.variables;
    markBounds(members, beta, lower, upper, this.ceiling, this.floor);
  }

  /** Moves every variable from `from`, where the gradient is now, to where it stands. */
  *arriveFrom(from: Float64Array): Steps {
    const { beta } = this.variables;
    const values = beta.slice();
    beta.set(from);
    yield* this.move(range(beta.length), values);
  }

  /** Sets each listed variable to its value, and updates the gradient for those that change. */
  move(members: Int32Array, values: Float64Array): Steps {
    const changes: number[] = [];
    const moved = new Int32Array(assign(this.variables.beta, members, values, changes, []));
    this.markBounds(moved);
    const free = moved.map((at) => +this.isFree(at));
    return this.cache.accumulate(pickRows(this.row, moved), changes, free, this.product);
  }

  isFree(at: number): boolean {
    return this.ceiling[at] + this.floor[at] === 0;
  }

  /** A set of only these variables, ascending. Its progress comes back through `move`. */
  shrinkTo(members: Int32Array): ActiveSet {
    const { segments, row } = this.variables;
    const { distinct, position } = numberRows(pickRows(row, members), this.cache.dataRows.length);
    const [beta, lower, upper, linear] = floatArrays(4, members.length);
    pick(this.variables.beta, members, beta);
    pick(this.variables.lower, members, lower);
    pick(this.variables.upper, members, upper);
    pick(this.variables.linear, members, linear);
    const starts = segments.map((start) => countBelow(members, start));
    const variables = { segments: starts, beta, lower, upper, linear, row: position };
    const inner = new ActiveSet(this.workspace, variables, this.cache.inner(distinct));
    pick(this.product, distinct, inner.product);
    return inner;
  }

  free(): void {
    this.cache.free();
    this.workspace.free(...this.arrays());
  }

  /** In the order in which the WebAssembly pass takes them. */
  private arrays(): ArrayBufferView[] {
    return [this.product, this.row, this.linear, this.ceiling, this.floor, this.pull, this.found];
  }
}

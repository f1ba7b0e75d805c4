import type { Steps, Workspace } from '@svm/kernels/runtime';
import { numberRows } from '../problem/signed-form.js';
import type { Variables } from '../problem/signed-form.js';
import type { RowCache } from '../rows/row-cache.js';

/** The variables still in play, with their gradient. Shrinking nests a smaller one inside it. */
export class ActiveSet {
  /** Kβ by row, less the tiles' offset. */
  readonly product: Float64Array;
  /** The negative gradient, as of the last `scan`. */
  readonly pull: Float64Array;
  /** For each group, the largest pull that may rise and the smallest that may fall. */
  readonly top: Float64Array;
  readonly bottom: Float64Array;
  gap = Infinity;

  constructor(
    private readonly workspace: Workspace,
    readonly variables: Variables,
    readonly cache: RowCache,
  ) {
    this.product = workspace.alloc(Float64Array, cache.stride).fill(0);
    this.pull = new Float64Array(variables.beta.length);
    this.top = new Float64Array(variables.segments.length - 1);
    this.bottom = new Float64Array(this.top.length);
  }

  /** Updates the pulls and the gap. With `error`, by row, the gap is the widest that it could be. */
  scan(error?: Float64Array): number {
    const { segments, beta, lower, upper, linear, row } = this.variables;
    const { product, pull } = this;
    this.gap = 0;
    for (let group = 0; group < this.top.length; group++) {
      let top = -Infinity;
      let bottom = Infinity;
      let total = 0;
      for (let at = segments[group], end = segments[group + 1]; at < end; at++) {
        const value = -(product[row[at]] + linear[at]);
        const doubt = error ? error[row[at]] : 0;
        pull[at] = value;
        total += value;
        // One rarely true test is much quicker than two unpredictable ones.
        if (+(value + doubt > top) & +(beta[at] < upper[at])) top = value + doubt;
        if (+(value - doubt < bottom) & +(beta[at] > lower[at])) bottom = value - doubt;
      }
      this.top[group] = top;
      this.bottom[group] = bottom;
      this.gap = Number.isFinite(total) ? Math.max(this.gap, top - bottom) : NaN;
    }
    return this.gap;
  }

  /** The variables that are within `margin` of being in a violating pair, ascending. */
  contenders(margin: number, into: Int32Array): Int32Array {
    const { segments, beta, lower, upper } = this.variables;
    const { pull } = this;
    let count = 0;
    for (let group = 0; group < this.top.length; group++) {
      const top = this.top[group] + margin;
      const bottom = this.bottom[group] - margin;
      for (let at = segments[group], end = segments[group + 1]; at < end; at++) {
        into[count] = at;
        count +=
          (+(beta[at] < upper[at]) & +(pull[at] >= bottom)) |
          (+(beta[at] > lower[at]) & +(pull[at] <= top));
      }
    }
    return into.subarray(0, count);
  }

  /** Sets each listed variable to its value, and updates the gradient for those that change. */
  *move(members: ArrayLike<number>, values: ArrayLike<number>): Steps<number> {
    const { beta, lower, upper, row } = this.variables;
    const [rows, changes, free]: [number[], number[], boolean[]] = [[], [], []];
    for (let k = 0; k < members.length; k++) {
      const at = members[k];
      if (at < 0 || values[k] === beta[at]) continue;
      rows.push(row[at]);
      changes.push(values[k] - beta[at]);
      free.push(values[k] > lower[at] && values[k] < upper[at]);
      beta[at] = values[k];
    }
    yield* this.cache.accumulate(rows, changes, free, this.product);
    return rows.length;
  }

  /** A set of only these variables, ascending. Its progress comes back through `move`. */
  shrinkTo(members: Int32Array): ActiveSet {
    const { segments, beta, lower, upper, linear, row } = this.variables;
    const { distinct, position } = numberRows(
      members.map((at) => row[at]),
      this.cache.dataRows.length,
    );
    const variables = {
      segments: segments.map((start) => countBelow(members, start)),
      beta: pick(beta, members),
      lower: pick(lower, members),
      upper: pick(upper, members),
      linear: pick(linear, members),
      row: position,
    };
    const inner = new ActiveSet(this.workspace, variables, this.cache.inner(distinct));
    inner.product.set(pick(this.product, distinct));
    return inner;
  }

  free(): void {
    this.cache.free();
    this.workspace.free(this.product);
  }
}

function pick(values: Float64Array, index: Int32Array): Float64Array {
  const picked = new Float64Array(index.length);
  for (let at = 0; at < index.length; at++) picked[at] = values[index[at]];
  return picked;
}

/** How many members of an ascending list are below `limit`. */
export function countBelow(list: ArrayLike<number>, limit: number): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (list[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

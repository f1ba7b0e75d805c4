// The proximal point method on the dual, whose steps are taken in the primal. From a centre β⁰,
// β = clamp(β⁰ + σ r) at the (w, b) where w = Σ βᵢ zᵢ and Σ βᵢ = 0. That is the minimum of a convex,
// piecewise quadratic function, whose Hessian involves only the rows near the margin. Newton's
// method finds it whatever the columns' scales, and leaves the other variables exactly on bounds.
import type { Steps } from '@svm/kernels/runtime';
import { relativeGap } from './certificate.js';
import { addScaled, clamp, dot } from './dual.js';
import type { Dual } from './dual.js';
import { NewtonSystem } from './newton-system.js';

/** One proximal problem at a time, and Newton's progress on it. It keeps the dual's β current. */
export class Proximal {
  /** Twice the fall that the last step promised. */
  decrement = 0;
  /** ‖β − β⁰‖² / σ. */
  moved = 0;
  /** The primal's weights, and their residuals, in which the bias lives. */
  readonly w: Float64Array;
  readonly residual: Float64Array;
  private sigma = 0;
  private caution = 0;
  /** Σ βᵢ zᵢ, which w should equal. */
  private readonly pull: Float64Array;
  private readonly gradient: Float64Array;
  private readonly direction: Float64Array;
  private readonly centre: Float64Array;
  /** β⁰ + σ r. It is moved by steps, never recomputed, so that σ cannot magnify r's rounding. */
  private readonly trial: Float64Array;
  private readonly change: Float64Array;
  private readonly free: Uint8Array;
  private readonly system: NewtonSystem;

  constructor(private readonly dual: Dual) {
    [this.w, this.pull, this.gradient, this.direction] = [0, 0, 0, 0].map(() => dual.vector());
    [this.residual, this.centre, this.trial, this.change] = [0, 0, 0, 0].map(() =>
      dual.zeros(dual.size),
    );
    this.free = new Uint8Array(dual.size);
    this.system = new NewtonSystem(dual, this.free);
  }

  /** Poses the problem centred on the current β. Call `project` next. */
  recentre(sigma: number, overshoot: number): void {
    const { trial, residual } = this;
    const { size, beta, high } = this.dual;
    this.sigma = sigma;
    this.centre.set(beta);
    for (let i = 0; i < size; i++) {
      trial[i] = beta[i] + sigma * (residual[i] + (high[i] > 0 ? overshoot : -overshoot));
    }
  }

  /** Brings β and Σ βᵢ zᵢ up to date: from nothing if `afresh`, otherwise from the last call. */
  project(afresh: boolean): Steps {
    const { dual, trial, centre, change, free, pull } = this;
    const { size, beta, low, high } = dual;
    let moved = 0;
    for (let i = 0; i < size; i++) {
      const next = clamp(trial[i], low[i], high[i]);
      free[i] = next > low[i] && next < high[i] ? 1 : 0;
      change[i] = afresh ? next : next - beta[i];
      beta[i] = next;
      moved += (next - centre[i]) * (next - centre[i]);
    }
    this.moved = moved / this.sigma;
    return dual.accumulate(change, afresh ? pull.fill(0) : pull);
  }

  /** Takes a Newton step, and gives the share of it that the line search allowed. */
  *step(): Steps<number> {
    const { dual, w, gradient, direction, trial, change, sigma } = this;
    const { cols } = dual.features;
    gradient.set(this.pull);
    addScaled(gradient, -1, w);
    // The system is the Hessian over σ, so `direction` is σ times Newton's.
    yield* this.system.solve(sigma, this.caution, gradient, direction);
    yield* dual.products(direction, change);
    this.decrement = dot(gradient, direction) / sigma;
    const length = lineSearch(
      dual,
      trial,
      change,
      sigma * this.decrement,
      dot(direction, direction, cols) / sigma,
    );
    addScaled(trial, -length, change);
    addScaled(this.residual, -length / sigma, change);
    addScaled(w, length / sigma, direction);
    w[cols] = 0;
    // Along columns that no free row has, a step overshoots so far that it holds back the rest.
    if (length > 0.7 || length === 0) this.caution /= 10;
    else if (length < 0.1) this.caution = clamp(4 * this.caution, 0.01, 100);
    yield* this.project(false);
    return length;
  }

  /** What the duality gap will be once Σ βᵢ zᵢ equals w. */
  gap(): number {
    const { dual, w, residual } = this;
    const square = dot(w, w);
    return relativeGap(dual, residual, square, dot(dual.beta, residual) + square / 2);
  }
}

/**
 * The step in [0, 1] at which the slope, −`decrement` at first, reaches zero. It is piecewise
 * linear, and only the variables that meet or leave a bound on the way can bend it.
 */
// prettier-ignore
function lineSearch(
  { size, low, high }: Dual, trial: Float64Array, change: Float64Array,
  decrement: number, curvature: number,
): number {
  if (!(decrement > 0)) return 0;
  const bending: number[] = [];
  for (let i = 0; i < size; i++) {
    const from = trial[i], to = from - change[i];
    if ((from <= low[i] && to <= low[i]) || (from >= high[i] && to >= high[i])) continue;
    if (from > low[i] && to > low[i] && from < high[i] && to < high[i]) curvature += change[i] ** 2;
    else bending.push(i);
  }
  let length = 1;
  for (let round = 0, short = 0, long = 1; round < 60; round++) {
    let slope = length * curvature - decrement, rise = curvature;
    for (const i of bending) {
      const to = trial[i] - length * change[i];
      slope += change[i] * (clamp(trial[i], low[i], high[i]) - clamp(to, low[i], high[i]));
      if (to > low[i] && to < high[i]) rise += change[i] ** 2;
    }
    if (Math.abs(slope) <= 1e-3 * decrement || (slope < 0 && length === 1)) break;
    if (slope < 0) short = length;
    else long = length;
    length -= slope / rise;
    if (!(length > short && length < long)) length = (short + long) / 2;
  }
  return length;
}

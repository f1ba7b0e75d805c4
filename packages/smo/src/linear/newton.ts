// The proximal point method on the dual, whose steps are taken in the primal. From a centre β⁰,
// β = clamp(β⁰ + σ r) at the (w, b) where w = Σ βᵢ zᵢ and Σ βᵢ = 0. That is the minimum of a convex,
// piecewise quadratic function, whose Hessian involves only the rows near the margin. Newton's
// method finds it whatever the columns' scales, and leaves the other variables exactly on bounds.
import type { Steps } from '@svm/kernels/runtime';
import { relativeGap } from './certificate.js';
import { clamp, dot } from './dual.js';
import type { Dual } from './dual.js';
import { NewtonSystem } from './newton-system.js';
import type { Run } from './run.js';

const MAX_STEPS = 3000;
/** Checks without a better gap, after which rounding is taken to be the obstacle. */
const PATIENCE = 20;

/** Takes Newton steps until the run is over. */
export function* refine(run: Run): Steps {
  const { dual, certificate } = run;
  const { size, beta, low, high, target, features, hard } = dual;
  const { cols } = features;
  const system = new NewtonSystem(dual);
  const [w, pull, gradient, direction] = [0, 0, 0, 0].map(() => dual.vector());
  const [residual, centre, trial, change] = [0, 0, 0, 0].map(() => dual.zeros(size));
  const free = new Uint8Array(size);
  // A poor dual point has a far worse w than none.
  const warm = certificate.gap < 0.5;
  if (warm) w.set(certificate.w);
  residual.set(warm ? certificate.residual : target);
  let sigma = Math.min((1 * dual.meanBox) / dual.scale, 100 / dual.meanNorm);

  const recentre = (): void => {
    centre.set(beta);
    for (let i = 0; i < size; i++) trial[i] = beta[i] + sigma * residual[i];
  };
  /** Brings β and Σ βᵢ zᵢ up to date, and gives ‖β − β⁰‖² / σ. */
  function* project(afresh: boolean): Steps<number> {
    let moved = 0;
    for (let i = 0; i < size; i++) {
      const next = clamp(trial[i], low[i], high[i]);
      free[i] = next > low[i] && next < high[i] ? 1 : 0;
      change[i] = afresh ? next : next - beta[i];
      beta[i] = next;
      moved += (next - centre[i]) ** 2;
    }
    yield* dual.accumulate(change, afresh ? pull.fill(0) : pull);
    return moved / sigma;
  }

  recentre();
  yield* project(true);
  for (let steps = 0, inner = 1, idle = 0; !run.status; steps++, inner++) {
    for (let j = 0; j <= cols; j++) gradient[j] = (pull[j] - w[j]) / sigma;
    yield* system.solve(free, sigma, gradient, direction);
    yield* dual.products(direction, change);
    const decrement = sigma * dot(gradient, direction);
    const length = lineSearch(
      dual,
      trial,
      change,
      sigma,
      decrement,
      dot(direction, direction, cols),
    );
    // Moving `trial` itself keeps σ from magnifying the residuals' rounding.
    for (let j = 0; j < cols; j++) w[j] += length * direction[j];
    for (let i = 0; i < size; i++) {
      residual[i] -= length * change[i];
      trial[i] -= length * sigma * change[i];
    }
    const moved = yield* project(false);

    // Once w itself is good enough, all that is left is to make Σ βᵢ zᵢ agree with it.
    const square = dot(w, w);
    const value = dot(beta, residual) + square / 2;
    const own = relativeGap(dual, residual, square, value);
    const close = own <= run.goal / 2;
    const settled = !close && (decrement <= (hard ? 1e-4 : 0.1) * moved || inner >= 50);
    if (steps >= MAX_STEPS) run.status = 'iteration-limit';
    if (run.step() || run.status || close || (settled && hard)) {
      const before = run.bestGap;
      yield* run.check();
      if (run.bestGap < 0.9 * before) idle = 0;
      else if (close && (idle += length > 0.5 || length === 0 ? 1 : 0.1) > PATIENCE)
        run.status ??= 'stalled';
    } else if (!settled) continue;
    if (settled) {
      sigma *= inner <= 3 ? 8 : inner <= 10 ? 3 : 1.5;
      inner = 0;
      recentre();
      if (sigma * dual.meanNorm > 1e30) {
        run.status ??= 'stalled';
        yield* run.check();
      }
    }
    if (!run.status) yield* project(true);
  }
}

/**
 * The step in [0, 1] at which the slope, −`decrement` at first, reaches zero. It is piecewise
 * linear, and only the variables that meet or leave a bound on the way can bend it.
 */
// prettier-ignore
function lineSearch(
  { size, low, high }: Dual, trial: Float64Array, change: Float64Array,
  sigma: number, decrement: number, curvature: number,
): number {
  if (!(decrement > 0)) return 0;
  const bending: number[] = [];
  for (let i = 0; i < size; i++) {
    const from = trial[i], to = from - sigma * change[i];
    if ((from <= low[i] && to <= low[i]) || (from >= high[i] && to >= high[i])) continue;
    if (from > low[i] && to > low[i] && from < high[i] && to < high[i]) curvature += sigma * change[i] ** 2;
    else bending.push(i);
  }
  let length = 1;
  for (let round = 0, short = 0, long = 1; round < 60; round++) {
    let slope = length * curvature - decrement, rise = curvature;
    for (const i of bending) {
      const to = trial[i] - length * sigma * change[i];
      slope += change[i] * (clamp(trial[i], low[i], high[i]) - clamp(to, low[i], high[i]));
      if (to > low[i] && to < high[i]) rise += sigma * change[i] ** 2;
    }
    if (Math.abs(slope) <= 1e-3 * decrement || (slope < 0 && length === 1)) break;
    if (slope < 0) short = length;
    else long = length;
    length -= slope / rise;
    if (!(length > short && length < long)) length = (short + long) / 2;
  }
  return length;
}

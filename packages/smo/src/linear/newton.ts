// The proximal point method on the dual, whose steps are taken in the primal. From a centre β⁰,
// β = clamp(β⁰ + σ r) at the (w, b) where w = Σ βᵢ zᵢ and Σ βᵢ = 0. That is the minimum of a convex,
// piecewise quadratic function, whose Hessian involves only the rows near the margin. Newton's
// method finds it whatever the columns' scales, and leaves the other variables exactly on bounds.
import type { Steps } from '@svm/kernels/runtime';
import { addScaled, clamp, dot } from '@svm/qp';
import { relativeGap } from './certificate.js';
import { lineSearch } from './line-search.js';
import { newtonSystem } from './newton-system.js';
import type { Run } from './run.js';

const MAX_STEPS = 3000;
/** Full steps without a better gap, after which rounding is taken to be the obstacle. */
const PATIENCE = 30;

/** Solves proximal problems with a growing σ until the run is over. */
export function* refine(run: Run): Steps {
  const { dual, certificate, goal } = run;
  const { size, beta, low, high, target, hard, scale, meanNorm } = dual;
  const { cols } = dual.features;
  // `pull` is Σ βᵢ zᵢ, which w should equal. The bias lives in the residuals.
  const [w, pull, gradient, direction] = [0, 0, 0, 0].map(() => dual.vector());
  // `trial` is β⁰ + σ r. It is moved by steps, never recomputed, so σ cannot magnify r's rounding.
  const [residual, centre, trial, change] = [0, 0, 0, 0].map(() => dual.zeros(size));
  const free = new Uint8Array(size);
  const findDirection = newtonSystem(dual, free, gradient, direction);
  let sigma = Math.min(dual.meanBox / scale, 100 / meanNorm);
  let caution = 0;
  /** Twice the fall that the last step promised. */
  let decrement = 0;
  /** ‖β − β⁰‖² / σ. */
  let moved = 0;

  /** Poses the problem centred on the current β. Call `project` next. */
  function recentre(): void {
    const overshoot = dual.overshoot(goal);
    centre.set(beta);
    for (let i = 0; i < size; i++) {
      trial[i] = beta[i] + sigma * (residual[i] + (high[i] > 0 ? overshoot : -overshoot));
    }
  }

  /** Brings β and `pull` up to date: from nothing if `afresh`, otherwise from the last call. */
  function project(afresh: boolean): Steps {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      const next = clamp(trial[i], low[i], high[i]);
      free[i] = next > low[i] && next < high[i] ? 1 : 0;
      change[i] = afresh ? next : next - beta[i];
      beta[i] = next;
      sum += (next - centre[i]) * (next - centre[i]);
    }
    moved = sum / sigma;
    return dual.accumulate(change, afresh ? pull.fill(0) : pull);
  }

  /** Takes a Newton step, and gives the share of it that the line search allowed. */
  function* step(): Steps<number> {
    gradient.set(pull);
    addScaled(gradient, -1, w);
    // The system is the Hessian over σ, so `direction` is σ times Newton's.
    yield* findDirection(sigma, caution);
    yield* dual.products(direction, change);
    decrement = dot(gradient, direction) / sigma;
    const curvature = dot(direction, direction, cols) / sigma;
    const length = lineSearch(dual, trial, change, sigma * decrement, curvature);
    addScaled(trial, -length, change);
    addScaled(residual, -length / sigma, change);
    addScaled(w, length / sigma, direction);
    w[cols] = 0;
    // Along columns that no free row has, a step overshoots so far that it holds back the rest.
    if (length > 0.7 || length === 0) caution /= 10;
    else if (length < 0.1) caution = clamp(4 * caution, 0.01, 100);
    yield* project(false);
    return length;
  }

  // A poor dual point has a far worse w than none.
  const warm = certificate.gap < 0.5;
  if (warm) w.set(certificate.w);
  residual.set(warm ? certificate.residual : target);
  recentre();
  yield* project(true);

  for (let steps = 1, inner = 1, idle = 0; !run.status; steps++, inner++) {
    const length = yield* step();
    const full = length > 0.5 || length === 0;
    // Once w itself is good enough, all that is left is to make `pull` agree with it.
    const square = dot(w, w);
    const close = relativeGap(dual, residual, square, dot(beta, residual) + square / 2) <= goal / 2;
    // A proof that no margin exists takes a more exact solution than progress does.
    const settled = !close && (decrement <= (hard ? 1e-4 : 0.1) * moved || inner >= 50);
    if (steps >= MAX_STEPS) run.status = 'iteration-limit';
    else if (idle > PATIENCE || sigma * meanNorm > 1e30) run.status = 'stalled';

    const check = run.step() || run.status || (close && full) || (settled && hard);
    if (check) {
      const before = run.bestGap;
      yield* run.check();
      if (run.bestGap < 0.9 * before) idle = 0;
      // While the gap is near 1 it does not show progress.
      else if (close) idle += run.bestGap > 0.9 ? 0.2 : 1;
    }
    if (run.status) return;
    if (settled) {
      sigma *= inner <= 3 ? 8 : inner <= 10 ? 3 : 1.5;
      inner = 0;
      recentre();
    }
    if (check || settled) yield* project(true);
  }
}

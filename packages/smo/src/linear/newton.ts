import type { Steps } from '@svm/kernels/runtime';
import { Proximal } from './proximal.js';
import type { Run } from './run.js';

const MAX_STEPS = 3000;
/** Full steps without a better gap, after which rounding is taken to be the obstacle. */
const PATIENCE = 30;

/** Solves proximal problems with a growing σ until the run is over. */
export function* refine(run: Run): Steps {
  const { dual, certificate, goal } = run;
  const proximal = new Proximal(dual);
  // A poor dual point has a far worse w than none.
  const warm = certificate.gap < 0.5;
  if (warm) proximal.w.set(certificate.w);
  proximal.residual.set(warm ? certificate.residual : dual.target);
  let sigma = Math.min(dual.meanBox / dual.scale, 100 / dual.meanNorm);
  proximal.recentre(sigma, dual.overshoot(goal));
  yield* proximal.project(true);

  for (let steps = 1, inner = 1, idle = 0; !run.status; steps++, inner++) {
    const length = yield* proximal.step();
    const full = length > 0.5 || length === 0;
    // Once w itself is good enough, all that is left is to make Σ βᵢ zᵢ agree with it.
    const close = proximal.gap() <= goal / 2;
    // A proof that no margin exists takes a more exact solution than progress does.
    const enough = (dual.hard ? 1e-4 : 0.1) * proximal.moved;
    const settled = !close && (proximal.decrement <= enough || inner >= 50);
    if (steps >= MAX_STEPS) run.status = 'iteration-limit';
    else if (idle > PATIENCE || sigma * dual.meanNorm > 1e30) run.status = 'stalled';

    const check = run.step() || run.status || (close && full) || (settled && dual.hard);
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
      proximal.recentre(sigma, dual.overshoot(goal));
    }
    if (check || settled) yield* proximal.project(true);
  }
}

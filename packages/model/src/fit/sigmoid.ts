import { logistic, type Calibration } from '../fitted/probability.js';
import { moments } from '../problem/targets.js';

/** Decision values with their true sides (±1). Rows of weight 0 are left out. */
export interface Sample {
  readonly decisions: Float64Array;
  readonly target: Float64Array;
  readonly weights: Float64Array;
}

/**
 * Platt's sigmoid for held-out decision values. On few or noisy rows its slope can come out
 * backwards, so it is kept above its own standard error; `trained` has the machine's own values.
 */
export function fitSigmoid(heldOut: Sample, trained: Sample): Calibration {
  const fitted = maximumLikelihood(heldOut);
  const { mean, spread } = moments(trained.decisions, trained.weights);
  const least = 2 / Math.sqrt(trained.target.length) / spread;
  if (fitted.slope >= least) return fitted;
  const slope = spread > 1e-12 * Math.abs(mean) && least < Infinity ? least : 1;
  const share = moments(smoothed(trained), trained.weights).mean;
  return { slope, intercept: Math.log(share / (1 - share)) - slope * mean };
}

/** Platt's targets, which stay short of 0 and 1 so that separable rows give a finite slope. */
function smoothed({ target, weights }: Sample): Float64Array {
  let [negatives, positives] = [0, 0];
  for (let at = 0; at < target.length; at++) {
    if (weights[at] > 0 && target[at] > 0) positives++;
    else if (weights[at] > 0) negatives++;
  }
  return target.map((side) => (side > 0 ? 1 - 1 / (positives + 2) : 1 / (negatives + 2)));
}

/** Newton's method with backtracking on the weighted cross-entropy, over standardised values. */
function maximumLikelihood(sample: Sample): Calibration {
  const { decisions, weights } = sample;
  const { mean, spread } = moments(decisions, weights);
  if (!(spread > 0)) return { slope: 0, intercept: 0 };
  const values = decisions.map((value) => (value - mean) / spread);
  const wanted = smoothed(sample);

  /** The loss, and the Newton step from there with the fall that it promises. */
  function measure(a: number, b: number): { loss: number; da: number; db: number; fall: number } {
    let [loss, ga, gb, haa, hab, hbb] = [0, 0, 0, 0, 0, 0];
    for (let at = 0; at < values.length; at++) {
      const weight = weights[at];
      if (weight === 0) continue;
      const value = values[at];
      const z = a * value + b;
      const larger = logistic(Math.abs(z));
      const residual = weight * ((z > 0 ? larger : 1 - larger) - wanted[at]);
      const curvature = weight * (larger * (1 - larger) + 1e-12);
      loss += weight * (Math.max(z, 0) - wanted[at] * z - Math.log(larger));
      ga += residual * value;
      gb += residual;
      haa += curvature * value * value;
      hab += curvature * value;
      hbb += curvature;
    }
    const determinant = haa * hbb - hab * hab;
    const da = (hab * gb - hbb * ga) / determinant;
    const db = (hab * ga - haa * gb) / determinant;
    return { loss, da, db, fall: -(ga * da + gb * db) };
  }

  let [a, b, step] = [0, 0, 1];
  let here = measure(a, b);
  for (let trial = 0; trial < 200 && step * here.fall > 1e-10 * here.loss; trial++) {
    const there = measure(a + step * here.da, b + step * here.db);
    if (there.loss <= here.loss - 1e-4 * step * here.fall) {
      [a, b, step, here] = [a + step * here.da, b + step * here.db, 1, there];
    } else step /= 2;
  }
  return { slope: a / spread, intercept: b - (a * mean) / spread };
}

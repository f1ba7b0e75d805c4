import type { Job, Result } from '../job.js';

/** Libraries break tied votes differently, and LIBLINEAR penalises the bias. */
const LEAST_AGREEMENT = 0.95;

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b) / values.length;

/** Accuracy, R², or for one class the share of inliers. */
export function score({ type, truth }: Job, { predictions }: Result): number {
  if (type !== 'svr') {
    return mean(predictions.map((label, at) => +(label === (type === 'svc' ? truth[at] : 1))));
  }
  const centre = mean(truth);
  const error = mean(truth.map((value, at) => (value - predictions[at]) ** 2));
  return 1 - error / mean(truth.map((value) => (value - centre) ** 2));
}

/** Says how a peer's answer differs from ours, or gives undefined. */
export function disagreement(job: Job, ours: Result, theirs: Result): string | undefined {
  const near = job.type === 'svr' ? 30 * job.tolerance : 0;
  // Near-equal scores may pick different winners, so a search is compared by its scores.
  const matches = theirs.grid
    ? theirs.grid.map(({ C, gamma, score }) => {
        const ourPoint = ours.grid?.find((point) => point.C === C && point.gamma === gamma);
        return Math.abs(score - (ourPoint?.score ?? NaN)) <= 0.01;
      })
    : theirs.predictions.map((value, at) => Math.abs(value - ours.predictions[at]) <= near);
  const share = mean(matches.map(Number));
  if (share < LEAST_AGREEMENT) return `agrees on only ${(100 * share).toFixed(1)}%`;
}

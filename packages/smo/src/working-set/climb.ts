import type { Floats } from '@svm/kernels';
import { loopFor } from '@svm/kernels/runtime';
import type { Steps, Workspace } from '@svm/kernels/runtime';
import { program } from '../loops.js';

/** A small problem on its own tile of kernel values. Its arrays are in the workspace. */
export interface Subproblem {
  readonly size: number;
  readonly stride: number;
  readonly tile: Floats;
  /** Four strides: the pull (the negative gradient), the diagonal, then room for the SIMD loop's tags. */
  readonly vectors: Floats;
  /** Three strides: `beta`, `lower` and `upper`. */
  readonly variables: Float64Array;
  /** Where each of `groups` starts, then the size. Each is a multiple of four. */
  readonly segments: Int32Array;
  readonly groups: readonly number[];
  readonly record: Float64Array;

  readonly beta: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
}

// The record: the count of steps; the last pair and its unclipped step; the least curvature met.
export const STEPS = 0;
export const RISER = 1;
export const FALLER = 2;
export const IDEAL = 3;
export const CURVATURE = 4;

/** When `climb` stops, and the curvature that stands in for none. */
export interface Limits {
  readonly tolerance: number;
  readonly leastCurvature: number;
  readonly maxSteps: number;
}

/** About how long one step takes, in nanoseconds. */
export function stepCost({ size, tile }: Subproblem): number {
  return 30 + 0.16 * size * tile.BYTES_PER_ELEMENT;
}

/** Takes SMO steps with second-order selection until the subproblem's gap is within the tolerance. */
export function* climb(workspace: Workspace, problem: Subproblem, limits: Limits): Steps {
  if (!workspace.simd) return climbScalar(problem, limits);
  const { tile, stride, vectors, variables, segments, record, size } = problem;
  const { tolerance, leastCurvature, maxSteps } = limits;
  const args = [
    tile.byteOffset,
    stride,
    vectors.byteOffset,
    variables.byteOffset,
    segments.byteOffset,
  ];
  args.push(problem.groups.length, tolerance, leastCurvature, maxSteps, record.byteOffset);
  yield* workspace.run(
    program,
    loopFor('climb', tile),
    1,
    args,
    Math.min(maxSteps, size) * stepCost(problem),
  );
}

function climbScalar(problem: Subproblem, { tolerance, leastCurvature, maxSteps }: Limits): void {
  const { size, stride, tile, vectors, segments, record, beta, lower, upper } = problem;
  const pull = vectors;
  const curvatureOf = (i: number, j: number): number =>
    vectors[stride + i] + vectors[stride + j] - 2 * tile[i * stride + j];

  for (record[STEPS] = 0; record[STEPS] < maxSteps; record[STEPS]++) {
    let [i, j, bestGain, gap] = [-1, -1, 0, 0];
    for (let group = 0; group < problem.groups.length; group++) {
      let first = -1;
      for (let k = segments[group]; k < segments[group + 1]; k++) {
        if (beta[k] < upper[k] && (first < 0 || pull[k] > pull[first])) first = k;
      }
      for (let k = segments[group]; first >= 0 && k < segments[group + 1]; k++) {
        const slope = pull[first] - pull[k];
        if (beta[k] <= lower[k] || slope <= 0) continue;
        gap = Math.max(gap, slope);
        const gain = (slope * slope) / Math.max(curvatureOf(first, k), leastCurvature);
        if (gain > bestGain) [i, j, bestGain] = [first, k, gain];
      }
    }
    if (i < 0 || gap <= tolerance) return;

    const curvature = curvatureOf(i, j);
    const ideal = (pull[i] - pull[j]) / Math.max(curvature, leastCurvature);
    const [roomI, roomJ] = [upper[i] - beta[i], beta[j] - lower[j]];
    const step = Math.min(ideal, roomI, roomJ);
    beta[i] = step === roomI ? upper[i] : Math.min(upper[i], beta[i] + step);
    beta[j] = step === roomJ ? lower[j] : Math.max(lower[j], beta[j] - step);
    for (let k = 0; k < size; k++) pull[k] -= step * (tile[i * stride + k] - tile[j * stride + k]);
    record.set([i, j, ideal, Math.min(record[CURVATURE], curvature)], RISER);
  }
}

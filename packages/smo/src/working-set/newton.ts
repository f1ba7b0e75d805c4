// With a large C or a nearly singular kernel, pairs zigzag for millions of steps. Newton's method on
// the free variables crosses that valley at once, fixing each variable that meets a bound on the way.
import type { Steps } from '@svm/kernels/runtime';
import { Cholesky } from './cholesky.js';
import type { WorkingSet } from './working-set.js';

/** About how long `newton` takes with this many free variables, in nanoseconds. */
export function newtonCost(free: number, size: number): number {
  return 10e3 + 0.4 * free ** 3 + 20 * free ** 2 + free * size;
}

/** The positions of the variables that are strictly between their bounds. */
export function freePositions({ size, beta, lower, upper }: WorkingSet): number[] {
  const free: number[] = [];
  for (let k = 0; k < size; k++) if (beta[k] > lower[k] && beta[k] < upper[k]) free.push(k);
  return free;
}

function dot(a: Float64Array, b: Float64Array, size: number): number {
  let sum = 0;
  for (let at = 0; at < size; at++) sum += a[at] * b[at];
  return sum;
}

function addScaled(to: Float64Array, factor: number, from: Float64Array, size: number): void {
  for (let at = 0; at < size; at++) to[at] += factor * from[at];
}

/** Factors the free block, made definite by a constant, which no feasible step feels, and a ridge. */
function* factorFree(
  set: WorkingSet,
  free: number[],
  lift: number,
  noise: number,
): Steps<Cholesky | undefined> {
  const { tile, stride } = set;
  const count = free.length;
  const entries = new Float64Array(count * count);
  const least = (2 * noise + 4e-16 * lift) * Math.sqrt(count);
  for (let ridge = least; ridge <= 1000 * least; ridge *= 30) {
    for (let i = 0; i < count; i++) {
      for (let j = i; j < count; j++)
        entries[i * count + j] = tile[free[i] * stride + free[j]] + lift;
      entries[i * count + i] += ridge;
    }
    const cholesky = new Cholesky(entries, count);
    if (yield* cholesky.factor()) return cholesky;
  }
  return undefined;
}

/** Improves the working set in place. `offset` and `noise` are the tile's offset and rounding. */
export function* newton(set: WorkingSet, free: number[], offset: number, noise: number): Steps {
  const { tile, stride, size, segments, pull, beta, lower, upper } = set;
  const cholesky = yield* factorFree(set, free, offset + (set.magnitude || 1), noise);
  if (!cholesky) return;
  const moved = [...free];
  const before = moved.map((k) => beta[k]);
  const segmentOf = free.map((k) => segments.findLastIndex((start) => start <= k));

  // With Rᵀ applied, the Newton step is the pull less its projection on the groups' sums.
  const gradient = new Float64Array(free.map((k) => pull[k]));
  const sums = [...new Set(segmentOf)].map(
    (segment) => new Float64Array(segmentOf.map((own) => +(own === segment))),
  );
  const solved = [gradient, ...sums];
  solved.forEach((vector) => cholesky.forward(vector));
  const direction = new Float64Array(free.length);

  while (free.length > 1) {
    const count = free.length;
    projectOut(sums, gradient, count);
    direction.set(gradient);
    cholesky.backward(direction);
    zeroSums(direction, segmentOf);
    let [length, blocker] = [1, -1];
    for (let i = 0; i < count; i++) {
      const room = ((direction[i] > 0 ? upper : lower)[free[i]] - beta[free[i]]) / direction[i];
      if (room < length && direction[i] !== 0) [length, blocker] = [room, i];
    }
    for (let i = 0; i < count; i++) {
      const k = free[i];
      beta[k] = Math.min(upper[k], Math.max(lower[k], beta[k] + length * direction[i]));
      gradient[i] *= 1 - length;
    }
    if (blocker < 0) break;
    beta[free[blocker]] = (direction[blocker] > 0 ? upper : lower)[free[blocker]];
    cholesky.remove(blocker, solved);
    free.splice(blocker, 1);
    segmentOf.splice(blocker, 1);
    if (count > 100) yield;
  }

  const change = new Float64Array(size);
  moved.forEach((row, i) => {
    const step = beta[row] - before[i];
    for (let k = 0; k < size; k++) change[k] += step * tile[row * stride + k];
  });
  const gain = moved.reduce(
    (sum, k, i) => sum + (beta[k] - before[i]) * (pull[k] - change[k] / 2),
    0,
  );
  if (gain > 0) for (let k = 0; k < size; k++) pull[k] -= change[k];
  else moved.forEach((k, i) => (beta[k] = before[i]));
}

/** Makes `vector` orthogonal to the span of `basis`, which is orthogonalised in a copy. */
function projectOut(basis: readonly Float64Array[], vector: Float64Array, size: number): void {
  const axes = basis.length > 1 ? basis.map((axis) => axis.slice(0, size)) : basis;
  axes.forEach((axis, at) => {
    const squared = dot(axis, axis, size);
    // A group with no free variable left has only rounding in its axis.
    if (squared <= 1e-24 * dot(basis[at], basis[at], basis[at].length)) return;
    for (const other of [vector, ...axes.slice(at + 1)])
      addScaled(other, -dot(axis, other, size) / squared, axis, size);
  });
}

/** Removes the rounding by which a step would change a group's sum. */
function zeroSums(direction: Float64Array, segmentOf: readonly number[]): void {
  for (let start = 0, end = 0; start < segmentOf.length; start = end) {
    let sum = 0;
    for (; segmentOf[end] === segmentOf[start]; end++) sum += direction[end];
    for (let i = start; i < end; i++) direction[i] -= sum / (end - start);
  }
}

// With a large C or a nearly singular kernel, pairs zigzag for millions of steps. Newton's method on
// the free variables crosses that valley at once, fixing each variable that meets a bound on the way.
import { strideFor } from '@svm/kernels/runtime';
import type { MeasuredTiles, Steps, Workspace } from '@svm/kernels/runtime';
import { addScaled, Cholesky, dot } from '@svm/qp';
import { addRows } from '../rows/row-loops.js';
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
  const block = free.map((own, i) => {
    const row = entries.subarray(i * count);
    for (let j = 0; j <= i; j++) row[j] = tile[own * stride + free[j]] + lift;
    return row;
  });
  const cholesky = new Cholesky(count);
  const least = (2 * noise + 4e-16 * lift) * Math.sqrt(count);
  for (let ridge = least; ridge <= 1000 * least; ridge *= 30) {
    if (yield* cholesky.factor(block, new Float64Array(count).fill(ridge))) return cholesky;
  }
  return undefined;
}

/** Takes as much of the step as the bounds allow. Gives that share, and the variable that met a bound or −1. */
function advance(
  { beta, lower, upper }: WorkingSet,
  free: number[],
  direction: Float64Array,
): [number, number] {
  let length = 1;
  let blocker = -1;
  for (let i = 0; i < free.length; i++) {
    const room = ((direction[i] > 0 ? upper : lower)[free[i]] - beta[free[i]]) / direction[i];
    if (!(room < length) || direction[i] === 0) continue;
    length = room;
    blocker = i;
  }
  for (let i = 0; i < free.length; i++) {
    const k = free[i];
    const bound = direction[i] > 0 ? upper[k] : lower[k];
    beta[k] =
      i === blocker
        ? bound
        : Math.min(upper[k], Math.max(lower[k], beta[k] + length * direction[i]));
  }
  return [length, blocker];
}

/** Improves the working set in place. */
export function* newton(
  workspace: Workspace,
  { offset, roundoff }: MeasuredTiles,
  set: WorkingSet,
  free: number[],
): Steps {
  const { tile, stride, size, vectors: pull, beta } = set;
  const cholesky = yield* factorFree(set, free, offset + (set.magnitude || 1), roundoff);
  if (!cholesky) return;
  const moved = [...free];
  const before = moved.map((k) => beta[k]);
  const segmentOf = free.map((k) => set.segments.findIndex((start) => start > k));

  // With L⁻¹ applied, the Newton step is the pull less its projection on the groups' sums.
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
    const [length, blocker] = advance(set, free, direction);
    if (blocker < 0) break;
    addScaled(gradient, -length, gradient);
    cholesky.remove(blocker, solved);
    free.splice(blocker, 1);
    segmentOf.splice(blocker, 1);
    if (count > 100) yield;
  }

  const change = workspace.alloc(Float64Array, strideFor(size)).fill(0);
  const steps = moved.map((k, i) => beta[k] - before[i]);
  yield* addRows(
    workspace,
    tile,
    moved.map((k) => k * stride),
    steps,
    change,
  );
  const gain = moved.reduce((sum, k, i) => sum + steps[i] * (pull[k] - change[k] / 2), 0);
  if (gain > 0) for (let k = 0; k < size; k++) pull[k] -= change[k];
  else moved.forEach((k, i) => (beta[k] = before[i]));
  workspace.free(change);
}

/** Makes `vector` orthogonal to the span of `basis`, which is orthogonalised in a copy. */
function projectOut(basis: readonly Float64Array[], vector: Float64Array, size: number): void {
  const axes = basis.length > 1 ? basis.map((axis) => axis.slice()) : basis;
  axes.forEach((axis, at) => {
    const squared = dot(axis, axis, size);
    // A group with no free variable left has only rounding in its axis.
    if (squared <= 1e-24 * dot(basis[at], basis[at])) return;
    for (const other of [vector, ...axes.slice(at + 1)])
      addScaled(other, -dot(axis, other, size) / squared, axis);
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

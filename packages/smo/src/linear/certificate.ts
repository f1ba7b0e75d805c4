import type { Steps } from '@svm/kernels/runtime';
import { clamp, dot, maxAbs, sumOf } from '@svm/qp';
import { sizeOf, snap } from '../arrays.js';
import type { Dual } from './dual.js';

/** Measures the dual's point from scratch, which is all that decides when a solve is done. */
export class Certificate {
  /** Σ βᵢ zᵢ, with a bias of zero. */
  readonly w: Float64Array;
  readonly products: Float64Array;
  readonly residual: Float64Array;
  /** The bias that suits w best. */
  bias = 0;
  /** The dual objective, which is maximised. */
  value = 0;
  gap = Infinity;
  /** True when β shows that no margin is wide enough for float64 to tell from none. */
  inseparable = false;

  constructor(private readonly dual: Dual) {
    this.w = dual.vector();
    this.products = dual.zeros(dual.size);
    this.residual = dual.zeros(dual.size);
  }

  /** Makes the point feasible, and measures it. */
  *update(): Steps {
    const { dual, w, products, residual } = this;
    const { beta, low, high, target, features } = dual;
    balance(dual);
    const largest = maxAbs(beta);
    const reach = clamp((1e-10 * dual.scale) / dual.meanNorm, 1e-14 * largest, 1e-10 * largest);
    if (snap(beta, low, high, reach)) balance(dual);
    yield* dual.accumulate(beta, w.fill(0));
    w[features.cols] = 0;
    const square = dot(w, w);
    if (square === 0) products.fill(0);
    else yield* dual.products(w, products);
    subtract(target, products, 0, residual);
    const bias = (this.bias = dual.hard
      ? middleBias(dual, residual)
      : quantileBias(dual, residual));
    subtract(target, products, bias, residual);
    const reward = dot(target, beta);
    this.value = reward - square / 2;
    this.gap = relativeGap(dual, residual, square, this.value);
    this.inseparable = dual.hard && reward > 1e7 * dual.scale * Math.sqrt(square / dual.meanNorm);
  }
}

// Each pass over the variables is a function of plain arrays, which V8 optimises once and for all.

function subtract(
  from: Float64Array,
  values: Float64Array,
  shift: number,
  out: Float64Array,
): void {
  for (let i = 0; i < out.length; i++) out[i] = from[i] - values[i] - shift;
}

/** Σ max(low · r, high · r), or for a `hard` margin the largest shortfall. */
function lossOf(
  residual: Float64Array,
  low: Float64Array,
  high: Float64Array,
  hard: boolean,
): number {
  let loss = 0;
  for (let i = 0; i < residual.length; i++) {
    // Choosing a bound by the residual's sign would be an unpredictable branch.
    const size = Math.abs(residual[i]);
    if (!hard) loss += (high[i] * (size + residual[i]) - low[i] * (size - residual[i])) / 2;
    else if ((residual[i] > 0 ? high : low)[i] !== 0) loss = Math.max(loss, size);
  }
  return loss;
}

/** The gap between a dual value and the primal point with these residuals and ‖w‖² = `square`. */
export function relativeGap(
  dual: Dual,
  residual: Float64Array,
  square: number,
  value: number,
): number {
  const { low, high, hard, scale } = dual;
  const loss = lossOf(residual, low, high, hard) / (hard ? scale : 1);
  if (hard && loss >= 1) return 1;
  // A hard margin's w is feasible once divided by its smallest functional margin.
  const primal = hard ? square / 2 / (1 - loss) ** 2 : square / 2 + loss;
  return Math.max(hard ? loss : 0, primal === value ? 0 : 1 - value / primal);
}

function freeAmong(
  beta: Float64Array,
  low: Float64Array,
  high: Float64Array,
  free: number[],
): number[] {
  for (let i = 0; i < beta.length; i++)
    if (+(beta[i] > low[i]) & +(beta[i] < high[i])) free.push(i);
  return free;
}

/** Restores Σ β = 0: evenly among the free variables, and failing that by moving others to zero. */
function balance({ beta, low, high }: Dual): void {
  const rounding = 1e-14 * sizeOf(beta);
  let sum = sumOf(beta);
  for (let round = 0; Math.abs(sum) > rounding && round < 8; round++, sum = sumOf(beta)) {
    const free = freeAmong(beta, low, high, []);
    if (free.length === 0) break;
    for (const i of free) beta[i] = clamp(beta[i] - sum / free.length, low[i], high[i]);
  }
  for (let i = 0; Math.abs(sum) > rounding && i < beta.length; i++) {
    const old = beta[i];
    if (!(old * sum > 0)) continue;
    beta[i] = Math.abs(old) > Math.abs(sum) + rounding ? old - sum : 0;
    sum += beta[i] - old;
  }
}

function midpoint(a: number, b: number): number {
  return isFinite(a + b) ? (a + b) / 2 : isFinite(a) ? a : isFinite(b) ? b : 0;
}

function middleBias({ movable, high }: Dual, residual: Float64Array): number {
  let floor = -Infinity;
  let ceiling = Infinity;
  for (const i of movable) {
    if (high[i] > 0) floor = Math.max(floor, residual[i]);
    else ceiling = Math.min(ceiling, residual[i]);
  }
  return midpoint(floor, ceiling);
}

/**
 * The loss is least where the boxes of the residuals below the bias add up to Σ high, which a
 * weighted quickselect finds. Where the loss is flat this gives the middle, as SMO does.
 */
function quantileBias({ movable, low, high }: Dual, residual: Float64Array): number {
  const list = movable.slice();
  const boxes = new Float64Array(2);
  let wanted = sumOf(high);
  const rounding = 1e-12 * wanted;
  let floor = -Infinity;
  let ceiling = Infinity;
  for (let count = list.length; count > 0;) {
    const pivot = residual[list[Math.floor(count * ((count * 0.618034) % 1))]];
    weigh(list, count, residual, low, high, pivot, boxes.fill(0));
    const [below, equal] = boxes;
    const side = below >= wanted - rounding ? -1 : below + equal <= wanted + rounding ? 1 : 0;
    if (side === 0) return pivot;
    if (side < 0) ceiling = pivot;
    else [floor, wanted] = [pivot, wanted - below - equal];
    count = keepBeyond(list, count, residual, pivot, side);
  }
  return midpoint(floor, ceiling);
}

/** Adds up the boxes of the listed residuals that are below the pivot, and of those equal to it. */
// prettier-ignore
function weigh(
  list: Int32Array, count: number, residual: Float64Array, low: Float64Array, high: Float64Array,
  pivot: number, boxes: Float64Array,
): void {
  for (let k = 0; k < count; k++) {
    const i = list[k];
    boxes[0] += +(residual[i] < pivot) * (high[i] - low[i]);
    boxes[1] += +(residual[i] === pivot) * (high[i] - low[i]);
  }
}

/** Keeps the listed residuals on one side of the pivot, and counts them. */
function keepBeyond(
  list: Int32Array,
  count: number,
  residual: Float64Array,
  pivot: number,
  side: number,
): number {
  let kept = 0;
  for (let k = 0; k < count; k++) {
    list[kept] = list[k];
    kept += +(side * (residual[list[k]] - pivot) > 0);
  }
  return kept;
}

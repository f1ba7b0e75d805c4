import type { Steps } from '@svm/kernels/runtime';
import { clamp, dot } from './dual.js';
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
    const { size, beta, target, features } = dual;
    balance(dual);
    if (snap(dual)) balance(dual);
    yield* dual.accumulate(beta, w.fill(0));
    w[features.cols] = 0;
    const square = dot(w, w);
    if (square === 0) products.fill(0);
    else yield* dual.products(w, products);
    for (let i = 0; i < size; i++) residual[i] = target[i] - products[i];
    const bias = (this.bias = dual.hard
      ? middleBias(dual, residual)
      : quantileBias(dual, residual));
    for (let i = 0; i < size; i++) residual[i] -= bias;
    const reward = dot(target, beta);
    this.value = reward - square / 2;
    this.gap = relativeGap(dual, residual, square, this.value);
    this.inseparable = dual.hard && reward > 1e7 * dual.scale * Math.sqrt(square / dual.meanNorm);
  }
}

/** The gap between a dual value and the primal point with these residuals and ‖w‖² = `square`. */
export function relativeGap(
  dual: Dual,
  residual: Float64Array,
  square: number,
  value: number,
): number {
  const { size, low, high, hard, scale } = dual;
  let loss = 0;
  for (let i = 0; i < size; i++) {
    const bound = residual[i] > 0 ? high[i] : low[i];
    if (!hard) loss += bound * residual[i];
    else if (bound !== 0) loss = Math.max(loss, Math.abs(residual[i]) / scale);
  }
  if (hard && loss >= 1) return 1;
  // A hard margin's w is feasible once divided by its smallest functional margin.
  const primal = hard ? square / 2 / (1 - loss) ** 2 : square / 2 + loss;
  return Math.max(hard ? loss : 0, primal === value ? 0 : 1 - value / primal);
}

/** Puts variables that only rounding keeps off a bound on it, lest they pass for support vectors. */
function snap({ size, beta, low, high, scale, meanNorm }: Dual): boolean {
  let largest = 0;
  for (let i = 0; i < size; i++) if (Math.abs(beta[i]) > largest) largest = Math.abs(beta[i]);
  const reach = clamp((1e-10 * scale) / meanNorm, 1e-14 * largest, 1e-10 * largest);
  let moved = false;
  for (let i = 0; i < size; i++) {
    const bound = beta[i] - low[i] < high[i] - beta[i] ? low[i] : high[i];
    if (beta[i] === bound || Math.abs(beta[i] - bound) > reach) continue;
    beta[i] = bound;
    moved = true;
  }
  return moved;
}

/** Restores Σ β = 0: evenly among the free variables, and failing that by moving others to zero. */
function balance({ size, beta, low, high }: Dual): void {
  for (let round = 0; ; round++) {
    // prettier-ignore
    let sum = 0, magnitude = 0, free = 0;
    for (let i = 0; i < size; i++) {
      sum += beta[i];
      magnitude += Math.abs(beta[i]);
      if (beta[i] > low[i] && beta[i] < high[i]) free++;
    }
    const rounding = 1e-14 * magnitude;
    if (!(Math.abs(sum) > rounding)) return;
    const evenly = free > 0 && round < 8;
    for (let i = 0; i < size; i++) {
      const old = beta[i];
      if (evenly) {
        if (old > low[i] && old < high[i]) beta[i] = clamp(old - sum / free, low[i], high[i]);
      } else if (old * sum > 0 && Math.abs(sum) > rounding) {
        beta[i] = Math.abs(old) > Math.abs(sum) + rounding ? old - sum : 0;
        sum += beta[i] - old;
      }
    }
    if (!evenly) return;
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
  let wanted = 0;
  for (let k = 0; k < list.length; k++) wanted += high[list[k]];
  const rounding = 1e-12 * wanted;
  let floor = -Infinity;
  let ceiling = Infinity;
  for (let count = list.length; count > 0;) {
    const pivot = residual[list[Math.floor(count * ((count * 0.618034) % 1))]];
    let below = 0;
    let equal = 0;
    for (let k = 0; k < count; k++) {
      const i = list[k];
      if (residual[i] < pivot) below += high[i] - low[i];
      else if (residual[i] === pivot) equal += high[i] - low[i];
    }
    const side = below >= wanted - rounding ? -1 : below + equal <= wanted + rounding ? 1 : 0;
    if (side === 0) return pivot;
    if (side < 0) ceiling = pivot;
    else [floor, wanted] = [pivot, wanted - below - equal];
    let kept = 0;
    for (let k = 0; k < count; k++) {
      if (side * (residual[list[k]] - pivot) > 0) list[kept++] = list[k];
    }
    count = kept;
  }
  return midpoint(floor, ceiling);
}

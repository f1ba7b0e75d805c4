import type { Steps } from '@svm/kernels/runtime';
import { Cholesky } from '@svm/qp';
import { dot } from './dual.js';
import type { Dual } from './dual.js';

/** Wider systems are never factored. */
const MAX_FACTORED = 2048;
const MAX_CG_STEPS = 500;

/**
 * Solves (I / σ + Σ zᵢ zᵢᵀ) d = g, summed over the free variables, where each row ends in a 1 for
 * the bias and I leaves the bias out. It uses conjugate gradients until a factorisation is cheaper.
 */
export class NewtonSystem {
  private readonly rows: Int32Array;
  private readonly coefs: Float64Array;
  private readonly search: Float64Array;
  private readonly image: Float64Array;
  private readonly ridge: Float64Array;
  /** Σ zᵢ zᵢᵀ over the variables marked in `summed`, which changes little between steps. */
  private direct?: {
    matrix: Float64Array;
    lines: Float64Array[];
    summed: Uint8Array;
    factors: Cholesky;
  };

  constructor(private readonly dual: Dual) {
    this.rows = dual.zeros(dual.size, Int32Array);
    this.coefs = dual.zeros(dual.size);
    [this.search, this.image, this.ridge] = [0, 0, 0].map(() => dual.vector());
  }

  *solve(free: Uint8Array, sigma: number, g: Float64Array, d: Float64Array): Steps {
    const { size, rows, features } = this.dual;
    const { cols, rowCost } = features;
    let count = 0;
    for (let i = 0; i < size; i++) if (free[i]) this.rows[count++] = rows[i];
    this.ridge.fill(1 / sigma)[cols] = count > 0 ? 0 : 1e-6;
    if (!this.direct) {
      const factoring = cols ** 3 / 12 + (count * rowCost ** 2) / 4;
      const steps = cols < MAX_FACTORED ? factoring / (2 * count * rowCost + 8 * cols) : Infinity;
      const limit = Math.min(steps, MAX_CG_STEPS);
      const solved = steps > 16 && (yield* this.iterate(count, g, d, limit));
      if (solved || steps > 4 * MAX_CG_STEPS) return;
    }
    yield* this.factor(free, count);
    d.set(g);
    const { factors } = this.direct!;
    factors.backward(factors.forward(d));
  }

  private *factor(free: Uint8Array, freeCount: number): Steps {
    const { dual, rows, coefs, ridge } = this;
    const { features, size } = dual;
    const width = features.cols + 1;
    if (!this.direct) {
      const matrix = dual.zeros(width * width);
      const lines = Array.from(ridge, (_, j) => matrix.subarray(j * width, (j + 1) * width));
      this.direct = { matrix, lines, summed: new Uint8Array(size), factors: new Cholesky(width) };
    }
    const { matrix, lines, summed, factors } = this.direct;
    let changes = 0;
    for (let i = 0; i < size; i++) changes += free[i] ^ summed[i];
    // Rounding can leave the matrix indefinite: it is then summed afresh, and damped more.
    for (let damping = 1e-15; damping < 1; damping *= 100, changes = Infinity) {
      if (changes > freeCount) [matrix, summed].forEach((array) => array.fill(0));
      let count = 0;
      for (let i = 0; i < size; i++) {
        if (free[i] === summed[i]) continue;
        rows[count] = dual.rows[i];
        coefs[count++] = free[i] - summed[i];
      }
      summed.set(free);
      yield* features.run('outer', count, rows, coefs, matrix);
      yield* features.run('accumulate', count, rows, coefs, lines[width - 1]);
      const shift = ridge.map((value, j) => value + damping * lines[j][j]);
      if (yield* factors.factor(lines, shift)) return;
    }
  }

  /** Conjugate gradients, scaled by the diagonal. False if they need more than `limit` steps. */
  private *iterate(count: number, g: Float64Array, d: Float64Array, limit: number): Steps<boolean> {
    const { rows, coefs, search, image, ridge } = this;
    const { features } = this.dual;
    const { values, indices, indptr, cols } = features;
    const diagonal = ridge.slice();
    diagonal[cols] += count;
    for (let k = 0; k < count; k++) {
      for (let start = indptr[rows[k]], at = start; at < indptr[rows[k] + 1]; at++) {
        diagonal[indices ? indices[at] : at - start] += values[at] * values[at];
      }
      if (k % 1024 === 0) yield;
    }
    const rest = g.slice();
    d.fill(0);
    search.fill(0);
    for (let step = 0, first = 0, previous = Infinity; step < limit; step++) {
      let error = 0;
      for (let j = 0; j <= cols; j++) error += (rest[j] * rest[j]) / diagonal[j];
      first ||= error;
      if (error <= 1e-3 * first) return true;
      for (let j = 0; j <= cols; j++) {
        search[j] = rest[j] / diagonal[j] + (error / previous) * search[j];
        image[j] = ridge[j] * search[j];
      }
      previous = error;
      yield* features.run('products', count, rows, coefs, search);
      yield* features.run('accumulate', count, rows, coefs, image);
      const length = error / dot(search, image);
      for (let j = 0; j <= cols; j++) {
        d[j] += length * search[j];
        rest[j] -= length * image[j];
      }
    }
    return false;
  }
}

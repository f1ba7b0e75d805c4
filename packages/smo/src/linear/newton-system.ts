import type { Steps } from '@svm/kernels/runtime';
import { Cholesky } from '@svm/qp';
import { addScaled, dot } from './dual.js';
import type { Dual } from './dual.js';

/** Wider systems are never factored. */
const MAX_FACTORED = 2048;
const MAX_CG_STEPS = 500;
/** The fall in the squared error at which conjugate gradients stop. */
const CG_REDUCTION = 1e-3;
/** The rows for each column that make a sample's matrix a good likeness of the whole. */
const OVERSAMPLING = 8;

/** Overwrites a vector with an estimate of the system's solution for it. */
type Preconditioner = (v: Float64Array) => void;

/** Σ zᵢ zᵢᵀ over the variables marked in `summed`, kept because it changes little between steps. */
interface Hessian {
  readonly matrix: Float64Array;
  readonly lines: Float64Array[];
  readonly summed: Uint8Array;
  readonly factors: Cholesky;
}

/**
 * Solves (I / σ + Σ zᵢ zᵢᵀ) d = g, summed over the free variables, where each row ends in a 1 for
 * the bias and I leaves the bias out. Conjugate gradients are preconditioned by the diagonal until
 * a factorisation proves cheaper.
 */
export class NewtonSystem {
  private readonly rows: Int32Array;
  private readonly coefs: Float64Array;
  private readonly search: Float64Array;
  private readonly image: Float64Array;
  private readonly rest: Float64Array;
  private readonly ridge: Float64Array;
  private readonly inverses: Float64Array;
  private hessian?: Hessian;
  private squares?: Float64Array;

  /** `free` marks the free variables, and is read at each solve. */
  constructor(
    private readonly dual: Dual,
    private readonly free: Uint8Array,
  ) {
    this.rows = dual.zeros(dual.size, Int32Array);
    this.coefs = dual.zeros(dual.size);
    [this.search, this.image, this.rest, this.ridge, this.inverses] = [0, 0, 0, 0, 0].map(() =>
      dual.vector(),
    );
  }

  /** `caution` damps the step, as if that many average rows held each column on its own. */
  *solve(sigma: number, caution: number, g: Float64Array, d: Float64Array): Steps {
    const { dual } = this;
    const { size, rows, features } = dual;
    const { cols, rowCost } = features;
    const count = this.listFree();
    this.ridge.fill(1 / sigma)[cols] = count > 0 ? 0 : 1e-6;
    if (caution > 0) {
      if (!this.squares) yield* features.run('squares', size, rows, (this.squares = dual.vector()));
      addScaled(this.ridge, caution / size, this.squares);
    }
    // Short rows are summed for the price of a few products, so only long ones are sampled.
    const share = rowCost > 48 ? Math.min(1, (OVERSAMPLING * (cols + 1)) / count) : 1;
    if (!this.hessian) {
      const factoring = cols ** 3 / 12 + (share * count * rowCost ** 2) / 4;
      const steps = cols < MAX_FACTORED ? factoring / (2 * count * rowCost + 8 * cols) : Infinity;
      const limit = Math.min(steps, MAX_CG_STEPS);
      const solved = steps > 16 && (yield* this.iterate(yield* this.diagonal(count), g, d, limit));
      if (solved || steps > 4 * MAX_CG_STEPS) return;
    }
    const precondition = yield* this.factor(share, count);
    if (share < 1) {
      yield* this.iterate(precondition, g, d, MAX_CG_STEPS);
    } else {
      d.set(g);
      precondition(d);
    }
  }

  private listFree(): number {
    const { dual, free, rows } = this;
    let count = 0;
    for (let i = 0; i < free.length; i++) if (free[i]) rows[count++] = dual.rows[i];
    return count;
  }

  private *diagonal(count: number): Steps<Preconditioner> {
    const { dual, rows, ridge, inverses } = this;
    const { cols } = dual.features;
    yield* dual.features.run('squares', count, rows, inverses.fill(0));
    // With fewer rows than columns most eigenvalues are 1 / σ, and scaling would scatter them: so
    // only the columns that outweigh a row of the others are scaled.
    const floor = count < cols ? lightRowNorm(inverses, count + 1) : 0;
    for (let j = 0; j < cols; j++) inverses[j] = 1 / (Math.max(inverses[j], floor) + ridge[j]);
    inverses[cols] = 1 / (count + ridge[cols]);
    return (v) => {
      for (let j = 0; j <= cols; j++) v[j] *= inverses[j];
    };
  }

  /** Factors the system of a `share` of the free variables. */
  private *factor(share: number, freeCount: number): Steps<Preconditioner> {
    const { dual, free, rows, coefs, ridge } = this;
    const { features, size } = dual;
    const width = features.cols + 1;
    if (!this.hessian) {
      const matrix = dual.zeros(width * width);
      const lines = Array.from(ridge, (_, j) => matrix.subarray(j * width, (j + 1) * width));
      this.hessian = { matrix, lines, summed: new Uint8Array(size), factors: new Cholesky(width) };
    }
    const { matrix, lines, summed, factors } = this.hessian;
    const chosen =
      share < 1 ? free.map((mark, i) => ((i * 0.618034) % 1 < share ? mark : 0)) : free;
    let changes = 0;
    for (let i = 0; i < size; i++) changes += chosen[i] ^ summed[i];
    // Rounding can leave the matrix indefinite: it is then summed afresh, and damped more.
    for (let damping = 1e-15; damping < 1; damping *= 100, changes = Infinity) {
      if (changes > share * freeCount) [matrix, summed].forEach((array) => array.fill(0));
      let count = 0;
      for (let i = 0; i < size; i++) {
        if (chosen[i] === summed[i]) continue;
        rows[count] = dual.rows[i];
        coefs[count++] = chosen[i] - summed[i];
      }
      summed.set(chosen);
      yield* features.run('outer', count, rows, coefs, matrix);
      yield* features.run('accumulate', count, rows, coefs, lines[width - 1]);
      const shift = ridge.map((value, j) => share * value + damping * lines[j][j]);
      if (yield* factors.factor(lines, shift)) break;
    }
    return (v) => factors.backward(factors.forward(v));
  }

  /** Conjugate gradients. False if they need more than `limit` steps. */
  private *iterate(
    precondition: Preconditioner,
    g: Float64Array,
    d: Float64Array,
    limit: number,
  ): Steps<boolean> {
    const { rows, coefs, search, image, rest, ridge } = this;
    const { features } = this.dual;
    const count = this.listFree();
    rest.set(g);
    d.fill(0);
    for (let step = 0, first = 0, previous = Infinity; step < limit; step++) {
      image.set(rest);
      precondition(image);
      const error = dot(rest, image);
      first ||= error;
      if (error <= CG_REDUCTION * first) return true;
      turn(search, error / previous, image, ridge);
      previous = error;
      yield* features.run('products', count, rows, coefs, search);
      yield* features.run('accumulate', count, rows, coefs, image);
      const length = error / dot(search, image);
      addScaled(d, length, search);
      addScaled(rest, -length, image);
    }
    return false;
  }
}

/** Makes the next search direction from `image`, and starts its product there. */
function turn(search: Float64Array, kept: number, image: Float64Array, ridge: Float64Array): void {
  for (let j = 0; j < search.length; j++) {
    search[j] = image[j] + kept * search[j];
    image[j] = ridge[j] * search[j];
  }
}

/** The mean squared length of the rows, when no column counts for much more than one row. */
function lightRowNorm(squares: Float64Array, rows: number): number {
  for (let cap = Infinity; ;) {
    let sum = 0;
    for (let j = 0; j < squares.length; j++) sum += squares[j] < cap ? squares[j] : cap;
    if (!(sum / rows < cap / 2)) return sum / rows;
    cap = sum / rows;
  }
}

import type { Steps } from '@svm/kernels/runtime';
import { addScaled, Cholesky, dot } from '@svm/qp';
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

/**
 * Prepares to solve (I / σ + Σ zᵢ zᵢᵀ) d = g, summed over the variables marked in `free`, where each
 * row ends in a 1 for the bias and I leaves the bias out. Conjugate gradients are preconditioned by
 * the diagonal until a factorisation proves cheaper. `caution` damps the step, as if that many
 * average rows held each column on its own.
 */
export function newtonSystem(
  dual: Dual,
  free: Uint8Array,
  g: Float64Array,
  d: Float64Array,
): (sigma: number, caution: number) => Steps {
  const { size, features } = dual;
  const { cols, rowCost } = features;
  const rows = dual.zeros(size, Int32Array);
  const coefs = dual.zeros(size);
  const [search, image, rest, ridge, inverses] = [0, 0, 0, 0, 0].map(() => dual.vector());
  let squares: Float64Array | undefined;
  let factor: ReturnType<typeof factorer> | undefined;

  function* diagonal(count: number): Steps<Preconditioner> {
    yield* features.run('squares', count, rows, inverses.fill(0));
    // With fewer rows than columns most eigenvalues are 1 / σ, and scaling would scatter them: so
    // only the columns that outweigh a row of the others are scaled.
    const floor = count < cols ? cappedSum(inverses, count + 1) / (count + 1) : 0;
    for (let j = 0; j < cols; j++) inverses[j] = 1 / (Math.max(inverses[j], floor) + ridge[j]);
    inverses[cols] = 1 / (count + ridge[cols]);
    return (v) => {
      for (let j = 0; j <= cols; j++) v[j] *= inverses[j];
    };
  }

  /** Conjugate gradients. False if they need more than `limit` steps. */
  function* iterate(precondition: Preconditioner, count: number, limit: number): Steps<boolean> {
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

  return function* (sigma, caution) {
    let count = 0;
    for (let i = 0; i < size; i++) if (free[i]) rows[count++] = dual.rows[i];
    ridge.fill(1 / sigma)[cols] = count > 0 ? 0 : 1e-6;
    if (caution > 0) addScaled(ridge, caution / size, (squares ??= yield* dual.squares()));
    // Short rows are summed for the price of a few products, so only long ones are sampled.
    const share = rowCost > 48 ? Math.min(1, (OVERSAMPLING * (cols + 1)) / count) : 1;
    if (!factor) {
      const factoring = cols ** 3 / 12 + (share * count * rowCost ** 2) / 4;
      const steps = cols < MAX_FACTORED ? factoring / (2 * count * rowCost + 8 * cols) : Infinity;
      const limit = Math.min(steps, MAX_CG_STEPS);
      const solved = steps > 16 && (yield* iterate(yield* diagonal(count), count, limit));
      if (solved || steps > 4 * MAX_CG_STEPS) return;
      factor = factorer(dual, free, ridge);
    }
    const precondition = yield* factor(share, count);
    if (share < 1) {
      yield* iterate(precondition, count, MAX_CG_STEPS);
    } else {
      d.set(g);
      precondition(d);
    }
  };
}

/** Prepares to factor the system of a `share` of the free variables. */
function factorer(
  dual: Dual,
  free: Uint8Array,
  ridge: Float64Array,
): (share: number, freeCount: number) => Steps<Preconditioner> {
  const { size, features } = dual;
  const rows = dual.zeros(size, Int32Array);
  const coefs = dual.zeros(size);
  const width = features.cols + 1;
  // Σ zᵢ zᵢᵀ over the variables marked in `summed`, kept because it changes little between steps.
  const matrix = dual.zeros(width * width);
  const summed = new Uint8Array(size);
  const lines = Array.from(ridge, (_, j) => matrix.subarray(j * width, (j + 1) * width));
  const factors = new Cholesky(width);

  return function* (share, freeCount) {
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
  };
}

/** Makes the next search direction from `image`, and starts its product there. */
function turn(search: Float64Array, kept: number, image: Float64Array, ridge: Float64Array): void {
  for (let j = 0; j < search.length; j++) {
    search[j] = image[j] + kept * search[j];
    image[j] = ridge[j] * search[j];
  }
}

/** The sum of `values`, with the largest cut down until none is much more than one of its `parts`. */
function cappedSum(values: Float64Array, parts: number): number {
  for (let cap = Infinity; ;) {
    let sum = 0;
    for (let j = 0; j < values.length; j++) sum += values[j] < cap ? values[j] : cap;
    if (!(sum / parts < cap / 2)) return sum;
    cap = sum / parts;
  }
}

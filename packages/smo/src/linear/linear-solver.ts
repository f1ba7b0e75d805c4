import { isGram, range, selectRows } from '@svm/kernels';
import type { Gram, Matrix } from '@svm/kernels';
import { checkFinite, checkProblem, defineSolver, monitor } from '@svm/qp';
import type { CheckedProblem, Solution, Solver } from '@svm/qp';
import { descend } from './descent.js';
import { Dual } from './dual.js';
import { Features } from './features.js';
import { refine } from './newton.js';
import { Run } from './run.js';

/** A problem whose pass over the data costs less than this is solved to `EXACT_GAP`. */
const SMALL_COST = 16_000;
const EXACT_GAP = 1e-11;

/**
 * Solves the `svc` and `svr` duals of the linear kernel without forming kernel rows: by coordinate
 * descent, and where that is slow by Newton's method on the rows near the margin. `tolerance`
 * (default 1e-3) is the relative duality gap; small problems are solved to rounding whatever it is.
 */
export function linearSolver(): Required<Solver> {
  return defineSolver('linear', function* (given, options = {}) {
    const problem = checkProblem(given);
    const { gram, index } = checkForm(problem);
    const { tolerance = 1e-3, start } = options;
    if (start) checkFinite('start', start, problem.size);
    const watch = monitor(options);
    const lease = gram.lease();
    const matrix = gram.data as Matrix;
    let own: Features | undefined;
    let dual: Dual | undefined;
    try {
      if (usesFewColumns(matrix, index)) {
        const rows = selectRows<Matrix>(matrix, Int32Array.from(index));
        own = yield* Features.pack(lease.workspace, rows);
      }
      const features =
        own ?? (yield* lease.shared('linear', () => Features.pack(lease.workspace, matrix)));
      dual = new Dual(features, problem, own ? range(problem.size) : index, start);
      if (!(dual.meanNorm < 1e150)) {
        throw new RangeError(
          'The rows are too large for float64 products; scale the columns down.',
        );
      }
      const passCost = dual.movable.length * features.rowCost;
      const goal = passCost < SMALL_COST ? Math.min(tolerance, EXACT_GAP) : tolerance;
      const run = new Run(dual, goal, watch);
      yield* run.check();
      // Descent may spend about as much as Newton's method would.
      const passes = Math.min(30 + features.cols / 2 + (5 * features.cols ** 3) / passCost, 1000);
      if (!run.status && !run.expired()) yield* descend(run, passes);
      if (!run.status) yield* refine(run);
      yield* run.finish();
      return conclude(run, problem, tolerance);
    } finally {
      dual?.free();
      own?.free();
      lease.release();
    }
  });
}

function checkForm({ Q, size, lower, upper, equalities }: CheckedProblem): {
  gram: Gram<unknown>;
  index: ArrayLike<number>;
} {
  const refuse = (need: string): never => {
    throw new RangeError(`linearSolver() needs ${need}; smo() solves other problems.`);
  };
  const { gram, index, sign } = Q.structure ?? refuse('a Q with a structure');
  if (!isGram(gram) || gram.kernel.kind !== 'builtin' || gram.kernel.name !== 'linear') {
    return refuse('the Gram operator of linear()');
  }
  const balanced = equalities.length === 1 && equalities[0].b === 0;
  if (!balanced || (equalities[0].a !== sign && equalities[0].a.some((a, i) => a !== sign[i]))) {
    refuse('the one equality of svc and svr, Σ signᵢ xᵢ = 0');
  }
  const hard = upper.includes(Infinity);
  for (let i = 0; i < size; i++) {
    if (lower[i] !== 0 || upper[i] < 0) refuse(`0 = lower[${i}] ≤ upper[${i}]`);
    if (hard && upper[i] > 0 && upper[i] < Infinity)
      refuse('upper bounds all finite or all infinite');
    if (!(index[i] >= 0 && index[i] < gram.size)) {
      throw new RangeError(
        `index[${i}] is ${index[i]}, but the Gram matrix has ${gram.size} rows.`,
      );
    }
  }
  return { gram, index };
}

/** True when a vector over all the columns would cost more than the problem's own rows. */
function usesFewColumns(matrix: Matrix, index: ArrayLike<number>): boolean {
  if (matrix.kind !== 'csr') return false;
  let entries = 0;
  for (let i = 0; i < index.length && 8 * entries < matrix.cols; i++) {
    entries += matrix.indptr[index[i] + 1] - matrix.indptr[index[i]];
  }
  return Math.min(matrix.cols, matrix.values.length) > 8 * entries + 1024;
}

function conclude(run: Run, { size, equalities }: CheckedProblem, tolerance: number): Solution {
  const { beta, low, high, rows, features } = run.dual;
  const { w, products, residual, bias, value, gap } = run.certificate;
  const sign = equalities[0].a;
  let shifted = 0;
  for (const [column, shift] of features.shifts) shifted += w[column] * shift;
  const x = new Float64Array(size);
  const product = new Float64Array(size);
  // prettier-ignore
  let violation = 0, total = 0, largest = 0;
  for (let i = 0; i < size; i++) {
    total += x[i] = Math.abs(beta[i]);
    product[i] = sign[i] * (products[i] + shifted);
    largest = Math.max(largest, features.norms[rows[i]]);
    if (beta[i] !== (residual[i] > 0 ? high[i] : low[i])) {
      violation = Math.max(violation, Math.abs(residual[i]));
    }
  }
  for (const shift of features.shifts.values()) largest += shift * shift;
  return {
    x,
    status: gap <= tolerance ? 'optimal' : run.status!,
    objective: -value,
    kktGap: 2 * violation,
    dualityGap: gap,
    iterations: run.iterations,
    multipliers: Float64Array.of(bias - shifted),
    known: { x: x.slice(), product, error: Number.EPSILON * total * largest },
  };
}

import { clamp, dot, maxAbs } from '../algebra/vector.js';
import type { CheckedProblem } from '../check-problem.js';
import type { Polytope } from '../polytope/polytope.js';

/** No variable is scaled more than 2¹⁰ times further than the median one. */
const SCALE_SPREAD = 10;

/**
 * The problem that the methods work on: the variables that can move, scaled so that Q's diagonal
 * is near 1. The scales are powers of two, so a variable on a bound maps exactly onto it.
 */
export interface Reduced extends Polytope {
  readonly size: number;
  readonly p: Float64Array;
  /** The magnitudes of Q's diagonal. */
  readonly diagonal: Float64Array;
  /** The caller's variable is this multiple of the reduced one. */
  readonly scales: Float64Array;
  /** The caller's equality is this multiple of the reduced one. */
  readonly rowNorms: number[];
  /** The objective's share from the variables that cannot move. */
  readonly constant: number;
  multiply(x: Float64Array): Float64Array;
  row(i: number): Float64Array;
  /** From the caller's variables to the reduced ones, and back. */
  shrink(x: Float64Array): Float64Array;
  expand(x: Float64Array): Float64Array;
}

/** The indices of the variables whose bounds differ. */
export function movableVariables({ lower, upper }: CheckedProblem): number[] {
  return [...lower.keys()].filter((i) => lower[i] < upper[i]);
}

export function reduce(problem: CheckedProblem): Reduced {
  const { Q, p, lower, upper, equalities } = problem;
  const kept = movableVariables(problem);
  const size = kept.length;
  const wholeDiagonal = checkValues(Q.diagonal());
  const scales = chooseScales(Float64Array.from(kept, (i) => Math.abs(wholeDiagonal[i])));
  const gather = (values: Float64Array): Float64Array => {
    const result = new Float64Array(size);
    for (let i = 0; i < size; i++) result[i] = scales[i] * values[kept[i]];
    return result;
  };
  const scatter = (x: Float64Array, into: Float64Array): Float64Array => {
    for (let i = 0; i < size; i++) into[kept[i]] = scales[i] * x[i];
    return into;
  };
  const shrink = (x: Float64Array): Float64Array => scales.map((scale, i) => x[kept[i]] / scale);

  const held = lower.map((bound, i) => (bound === upper[i] ? bound : 0));
  const pull = new Float64Array(problem.size);
  if (maxAbs(held) > 0) Q.multiply(held, pull);
  const input = new Float64Array(problem.size);
  const output = new Float64Array(problem.size);
  const constraints = equalities.map(({ a, b }) => {
    const row = gather(a);
    const norm = 2 ** Math.round(Math.log2(maxAbs(row) || 1));
    const target = b - dot(a, held);
    // What rounding leaves of an equality that the held variables meet must not look infeasible.
    const met = Math.abs(target) <= 1e-13 * dot(a.map(Math.abs), held.map(Math.abs));
    return { norm, row: row.map((value) => value / norm), target: met ? 0 : target / norm };
  });
  return {
    size,
    scales,
    p: gather(checkValues(pull).map((value, i) => value + p[i])),
    diagonal: gather(wholeDiagonal).map((value, i) => Math.abs(value) * scales[i]),
    constant: dot(held, pull) / 2 + dot(held, p),
    lower: shrink(lower),
    upper: shrink(upper),
    rows: constraints.map(({ row }) => row),
    rowNorms: constraints.map(({ norm }) => norm),
    targets: Float64Array.from(constraints, ({ target }) => target),
    multiply(x) {
      Q.multiply(scatter(x, input), output);
      return gather(checkValues(output));
    },
    row(i) {
      Q.row(kept[i], output);
      const row = gather(checkValues(output));
      for (let j = 0; j < size; j++) row[j] *= scales[i];
      return row;
    },
    shrink,
    expand: (x) => scatter(x, held.slice()),
  };
}

function chooseScales(diagonal: Float64Array): Float64Array {
  const exponents = diagonal.map((value) => Math.round(-Math.log2(value) / 2));
  const finite = exponents.filter(Number.isFinite).sort();
  const median = finite[finite.length >> 1] ?? 0;
  return exponents.map((exponent) => {
    if (!Number.isFinite(exponent)) return 2 ** median;
    return 2 ** clamp(exponent, median - SCALE_SPREAD, median + SCALE_SPREAD);
  });
}

function checkValues(values: Float64Array): Float64Array {
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) continue;
    throw new RangeError(`Q gave ${values[i]} for variable ${i}; its values must be finite.`);
  }
  return values;
}

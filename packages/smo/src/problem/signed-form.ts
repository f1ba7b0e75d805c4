// SMO works on signed variables β = scale · x, in which every equality is a plain sum:
//   minimise ½ βᵀKβ + linearᵀβ  subject to  lower ≤ β ≤ upper  and  Σ β = total in each group.
import { isGram, range } from '@svm/kernels';
import type { Gram } from '@svm/kernels';
import type { CheckedProblem } from '@svm/qp';
import { floatArrays, numberRows, pickRows } from '../arrays.js';

/** Variables, group after group. */
export interface Variables {
  /** Where each group starts, then where the last ends. Any variables after that are fixed. */
  readonly segments: Int32Array;
  readonly beta: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly linear: Float64Array;
  /** Each variable's row of K, as a position in `dataRows`. Regression has two variables a row. */
  readonly row: Int32Array;
}

/** A problem in signed variables, with the way back. */
export interface SignedForm extends Variables {
  readonly dataRows: Int32Array;
  /** Absent when K is read from Q, a row at a time. */
  readonly gram?: Gram<unknown>;
  /** Each variable's place in x; −1 for the slack that turns "no equality" into one. */
  readonly origin: Int32Array;
  /** By place in x. */
  readonly scale: ArrayLike<number>;
  /** For each group, its sum and the ratio of its equality's coefficients to `scale`. */
  readonly totals: number[];
  readonly ratios: number[];
}

// Each pass over the variables is a small function of its own, which V8 optimises within a fit or two.

/** The variables in order of equality, those in none last, and where each equality's start. */
function sortByGroup({ size, equalities }: CheckedProblem): [Int32Array, number[]] {
  const origin = range(size + 1).fill(-1, size);
  if (equalities.length === 1 && !equalities[0].a.includes(0)) return [origin, [0, size]];
  const placed = new Uint8Array(size);
  const starts = [0];
  let next = 0;
  for (const { a } of equalities) {
    for (let i = 0; i < size; i++) {
      if (a[i] === 0) continue;
      if (placed[i]) throw overlap(equalities, i, starts.length - 1);
      placed[i] = 1;
      origin[next++] = i;
    }
    starts.push(next);
  }
  for (let i = 0; next < size; i++) if (!placed[i]) origin[next++] = i;
  return [origin, starts];
}

function overlap(equalities: CheckedProblem['equalities'], i: number, second: number): RangeError {
  const first = equalities.findIndex(({ a }) => a[i] !== 0);
  return new RangeError(
    `smo() needs equalities on disjoint variables, but variable ${i} is in equalities ${first} and ${second}; use interiorPoint()`,
  );
}

/** The ratios by which the equalities are sums of sign · x, if they are and leave nothing loose. */
function signRatios(
  { size, equalities, lower, upper }: CheckedProblem,
  origin: Int32Array,
  starts: number[],
  sign: ArrayLike<number>,
): number[] | undefined {
  for (let at = starts.at(-1)!; at < size; at++) {
    if (lower[origin[at]] < upper[origin[at]]) return undefined;
  }
  const ratios: number[] = [];
  for (const [group, { a }] of equalities.entries()) {
    const members = origin.subarray(starts[group], starts[group + 1]);
    const ratio = a[members[0]] * sign[members[0]];
    if (a !== sign && members.some((i) => a[i] * sign[i] !== ratio)) return undefined;
    ratios.push((members.length > 0 && ratio) || 1);
  }
  return ratios;
}

/** Writes the lower bounds, the upper bounds and the linear terms, `count` apart. */
function rescale(
  { p, lower, upper }: CheckedProblem,
  origin: Int32Array,
  scale: ArrayLike<number>,
  to: Float64Array,
): void {
  const count = origin.length;
  for (let at = 0; at < p.length; at++) {
    const i = origin[at];
    const factor = scale[i];
    // A negative factor swaps the bounds; the signs are too random for a branch.
    const swap = count * +(factor < 0);
    to[at + swap] = factor * lower[i];
    to[at + count - swap] = factor * upper[i];
    to[at + 2 * count] = p[i] / factor;
  }
}

export function toSignedForm(problem: CheckedProblem): SignedForm {
  const { size, equalities, Q } = problem;
  const [order, starts] = sortByGroup(problem);
  const structure = Q.structure && isGram(Q.structure.gram) ? Q.structure : undefined;
  const bySign = structure && signRatios(problem, order, starts, structure.sign);
  const ratios = bySign ?? equalities.map(() => 1);
  const totals = equalities.map(({ b }, group) => b / ratios[group]);
  const scale = bySign ? structure.sign : new Float64Array(size).fill(1);
  if (!bySign) {
    equalities.forEach(({ a }, group) => {
      for (const i of order.subarray(starts[group], starts[group + 1]))
        (scale as Float64Array)[i] = a[i];
    });
  }
  const slack = !bySign && starts.at(-1)! < size;

  const count = size + Number(slack);
  const origin = order.subarray(0, count);
  const segments = new Int32Array(slack ? [...starts, count] : starts);
  const [lower, upper, linear, beta] = floatArrays(4, count);
  rescale(problem, origin, scale, new Float64Array(lower.buffer));
  if (slack) {
    [lower[size], upper[size]] = [-Infinity, Infinity];
    totals.push(0);
  }
  const gram = bySign && (structure.gram as Gram<unknown>);
  const rows = gram ? pickRows(new Int32Array(structure.index), origin) : range(count);
  const { distinct: dataRows, position: row } = numberRows(rows, gram?.size ?? count);
  return {
    segments,
    beta,
    lower,
    upper,
    linear,
    row,
    dataRows,
    gram,
    origin,
    scale,
    totals,
    ratios,
  };
}

/** The point in the caller's variables. What is on a bound is exactly on it. */
export function toOriginal(form: SignedForm, problem: CheckedProblem): Float64Array {
  const { origin, scale, beta, lower, upper, gram } = form;
  const x = new Float64Array(problem.size);
  for (let at = 0; at < origin.length; at++) {
    const i = origin[at];
    if (i < 0) continue;
    x[i] = beta[at] / scale[i] + 0;
    // Dividing by ±1 is exact.
    if (gram || (beta[at] !== lower[at] && beta[at] !== upper[at])) continue;
    x[i] = ((beta[at] === lower[at]) === scale[i] > 0 ? problem.lower : problem.upper)[i];
  }
  return x;
}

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

/** Each variable's equality, or the count of equalities when it has none. */
function findGroups({ size, equalities }: CheckedProblem): Int32Array {
  const groups = new Int32Array(size).fill(equalities.length);
  equalities.forEach(({ a }, group) => {
    for (let i = 0; i < size; i++) {
      if (a[i] === 0) continue;
      if (groups[i] < group) {
        throw new RangeError(
          `smo() needs equalities on disjoint variables, but variable ${i} is in equalities ${groups[i]} and ${group}; use interiorPoint()`,
        );
      }
      groups[i] = group;
    }
  });
  return groups;
}

/** The ratios by which the equalities are sums of sign · x, if they are and leave nothing loose. */
function signRatios(
  problem: CheckedProblem,
  groups: Int32Array,
  sign: ArrayLike<number>,
): number[] | undefined {
  const { size, equalities, lower, upper } = problem;
  const ratios = equalities.map(() => 0);
  for (let i = 0; i < size; i++) {
    const group = groups[i];
    if (group === equalities.length) {
      if (lower[i] < upper[i]) return undefined;
    } else if (
      (ratios[group] ||= equalities[group].a[i] * sign[i]) !==
      equalities[group].a[i] * sign[i]
    ) {
      return undefined;
    }
  }
  return ratios.map((ratio) => ratio || 1);
}

// Each pass over the variables is a small function of its own, which V8 optimises within a fit or two.

/** The variables in order of group, and where each group starts. */
function sortByGroup(
  groups: Int32Array,
  groupCount: number,
  length: number,
): [Int32Array, Int32Array] {
  const origin = new Int32Array(length).fill(-1);
  const starts = new Int32Array(groupCount + 1);
  for (let i = 0; i < groups.length; i++) starts[groups[i] + 1]++;
  for (let group = 1; group <= groupCount; group++) starts[group] += starts[group - 1];
  const next = starts.slice();
  for (let i = 0; i < groups.length; i++) origin[next[groups[i]]++] = i;
  return [origin, starts];
}

function rescale(
  { p, lower, upper }: CheckedProblem,
  origin: Int32Array,
  scale: ArrayLike<number>,
  to: Float64Array[],
): void {
  const [low, high, linear] = to;
  for (let at = 0; at < p.length; at++) {
    const i = origin[at];
    low[at] = scale[i] * (scale[i] > 0 ? lower : upper)[i];
    high[at] = scale[i] * (scale[i] > 0 ? upper : lower)[i];
    linear[at] = p[i] / scale[i];
  }
}

export function toSignedForm(problem: CheckedProblem): SignedForm {
  const { size, equalities, Q } = problem;
  const groups = findGroups(problem);
  const structure = Q.structure && isGram(Q.structure.gram) ? Q.structure : undefined;
  const bySign = structure && signRatios(problem, groups, structure.sign);
  const ratios = bySign ?? equalities.map(() => 1);
  const totals = equalities.map(({ b }, group) => b / ratios[group]);
  const scale = bySign
    ? structure.sign
    : Float64Array.from(groups, (group, i) => equalities[group]?.a[i] ?? 1);
  const slack = !bySign && groups.includes(equalities.length);

  const count = size + Number(slack);
  const [origin, starts] = sortByGroup(groups, equalities.length + 1, count);
  const segments = slack ? starts.fill(count, -1) : starts.slice(0, -1);
  const [beta, lower, upper, linear] = floatArrays(4, count);
  rescale(problem, origin, scale, [lower, upper, linear]);
  if (slack) {
    [lower[size], upper[size]] = [-Infinity, Infinity];
    totals.push(0);
  }
  const gram = bySign && (structure.gram as Gram<unknown>);
  const rows = gram ? pickRows(structure.index, origin) : range(count);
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
  const { origin, scale, beta, lower, upper } = form;
  const x = new Float64Array(problem.size);
  for (let at = 0; at < origin.length; at++) {
    const i = origin[at];
    if (i < 0) continue;
    const bounded = beta[at] === lower[at] || beta[at] === upper[at];
    const bounds = (beta[at] === lower[at]) === scale[i] > 0 ? problem.lower : problem.upper;
    x[i] = bounded ? bounds[i] : beta[at] / scale[i];
  }
  return x;
}

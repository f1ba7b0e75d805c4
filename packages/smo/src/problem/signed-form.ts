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
  const starts = new Int32Array(equalities.length + 2);
  for (let i = 0; i < size; i++) starts[groups[i] + 1]++;
  for (let group = 1; group < starts.length; group++) starts[group] += starts[group - 1];
  const segments = slack ? Int32Array.of(...starts.subarray(0, -1), count) : starts.slice(0, -1);
  const origin = new Int32Array(count).fill(-1);
  const [beta, lower, upper, linear] = floatArrays(4, count);
  for (let i = 0; i < size; i++) {
    const at = starts[groups[i]]++;
    origin[at] = i;
    lower[at] = scale[i] * (scale[i] > 0 ? problem.lower : problem.upper)[i];
    upper[at] = scale[i] * (scale[i] > 0 ? problem.upper : problem.lower)[i];
    linear[at] = problem.p[i] / scale[i];
  }
  if (slack) {
    [lower[size], upper[size]] = [-Infinity, Infinity];
    totals.push(0);
  }
  const variables = { segments, beta, lower, upper, linear, origin, scale, totals, ratios };
  if (!bySign) return { ...variables, row: range(count), dataRows: range(count) };
  const { distinct, position } = numberRows(pickRows(structure.index, origin), structure.gram.size);
  return { ...variables, row: position, dataRows: distinct, gram: structure.gram as Gram<unknown> };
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

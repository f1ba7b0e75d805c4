import { columnMoments, compactColumns, isMatrix, leaves } from '@svm/kernels';
import { selectRows, type Gram } from '@svm/kernels';
import { drain } from '@svm/kernels/runtime';
import { Cholesky, sumOf } from '@svm/qp';
import type { Report } from '../fitted/state.js';
import { isClassifier, type ModelType } from '../problem/kinds.js';
import type { Outcome } from './outcome.js';

/** What the warnings are drawn from. */
export interface Evidence {
  readonly type: ModelType;
  readonly gram: Gram<unknown>;
  readonly outcomes: readonly Outcome[];
  readonly summary: Omit<Report, 'warnings'>;
  /** The rows of non-zero weight. */
  readonly rows: Int32Array;
  readonly oneVsRest: boolean;
  readonly flatTarget: boolean;
}

const FEW_ROWS = 20;

/** Says why a model is unfinished or useless. X is only sampled, so this costs next to nothing. */
export function warningsOf(evidence: Evidence): string[] {
  return [unfinished, constant, allSupport, drowned, indefinite].flatMap(
    (check) => check(evidence) ?? [],
  );
}

function unfinished({ summary: { status, kktGap } }: Evidence): string | undefined {
  if (status === 'optimal') return undefined;
  const remedy =
    status === 'time-limit'
      ? 'Raise timeLimitMs.'
      : 'Try standardize, a smaller C or a larger tolerance.';
  return `The fit stopped short of the optimum (${status}), with a KKT gap of ${kktGap?.toPrecision(2)}. ${remedy}`;
}

function constant({
  type,
  outcomes,
  oneVsRest,
  flatTarget,
  summary,
}: Evidence): string | undefined {
  if (outcomes.some(({ collapsed }) => collapsed)) {
    return 'The classes overlap too much to leave a margin at this nu, so a machine is constant. Raise nu.';
  }
  // One-vs-rest machines can all say "the rest" and still rank the classes well.
  const telling = !oneVsRest && type !== 'one-class' && summary.status !== 'time-limit';
  if (!telling || !outcomes.every((outcome) => outcome.constant)) return undefined;
  const remedy = isClassifier(type)
    ? "Try a larger C, another gamma, standardize or classWeight: 'balanced'."
    : flatTarget
      ? 'The target itself is constant.'
      : 'Try a smaller epsilon, a larger C or another gamma.';
  return `The prediction is constant over the training rows. ${remedy}`;
}

function allSupport({ outcomes, rows }: Evidence): string | undefined {
  if (rows.length < FEW_ROWS) return undefined;
  if (outcomes.some(({ machine, rows }) => machine.dual.rows.length < rows)) return undefined;
  return 'Every row is a support vector: gamma is probably too large, or C too small, or nu too large.';
}

/** Up to `most` evenly spaced entries. */
function spaced(rows: Int32Array, most: number): Int32Array {
  const count = Math.min(most, rows.length);
  return new Int32Array(count).map((_, at) => rows[Math.floor((at * rows.length) / count)]);
}

function drowned({ gram: { data }, rows }: Evidence): string | undefined {
  if (!isMatrix(data) || rows.length < FEW_ROWS) return undefined;
  const affordable = Math.floor((8192 * data.rows) / data.values.length);
  const sample = selectRows(data, spaced(rows, Math.min(64, Math.max(FEW_ROWS, affordable))));
  const { matrix, columns } = sample.kind === 'csr' ? compactColumns(sample) : { matrix: sample };
  const { variance } = columnMoments(matrix);
  const widest = variance.reduce((best, value, at) => (value > variance[best] ? at : best), 0);
  const [own] = variance.slice(widest, widest + 1);
  const others = sumOf(variance.fill(0, widest, widest + 1));
  if (!(others > 0 && own > 100 * others)) return undefined;
  return `The scale of column ${columns?.[widest] ?? widest} drowns the others: it holds over 99% of the variance. Try standardize.`;
}

function isSemiDefinite(block: number[][]): boolean {
  const size = block.length;
  const rounding = 1e-13 * size * Math.max(...block.flat().map(Math.abs)) || 1;
  const rows = block.map((row) => new Float64Array(row));
  return drain(new Cholesky(size).factor(rows, new Float64Array(size).fill(rounding)));
}

function indefinite({ gram, outcomes, rows }: Evidence): string | undefined {
  const { kernel } = gram;
  const doubtful = leaves(kernel).some(
    ({ kind, name, params }) =>
      kind !== 'builtin' || name === 'sigmoid' || ((params as { coef0?: number }).coef0 ?? 0) < 0,
  );
  if (!doubtful) return undefined;
  const sample = Array.from(spaced(rows, 16));
  const block = sample.map((i) => sample.map((j) => gram.value(i, j)));
  const saturated = block.flat().filter((value) => Math.abs(value) > 0.99).length;
  if (
    kernel.kind === 'builtin' &&
    kernel.name === 'sigmoid' &&
    saturated > 0.8 * sample.length ** 2
  ) {
    return 'The sigmoid kernel is saturated: nearly all its values are ±1. Try standardize or a smaller gamma.';
  }
  const curved = outcomes.some(({ negativeCurvature }) => negativeCurvature);
  if (!curved && isSemiDefinite(block)) return undefined;
  return `The kernel "${kernel.name}" has negative curvature on these rows (it is not positive semi-definite), so the fit is a stationary point and may not be the optimum.`;
}

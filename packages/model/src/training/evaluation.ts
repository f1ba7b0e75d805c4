import { classificationReport, regressionReport, type Label, type Model } from '../index.js';
import { isRegressor } from '../problem/kinds.js';
import { checkClassCount } from './model-type.js';

/** How well predicted classes match the true ones. */
export interface ClassEvaluation {
  readonly rows: number;
  readonly accuracy: number;
  readonly balancedAccuracy: number;
  /** The accuracy of always giving the commonest class. */
  readonly baseline: number;
  readonly labels: readonly Label[];
  /** Counts by true class, then by predicted class, in the order of `labels`. */
  readonly confusion: readonly (readonly number[])[];
  readonly perClass: readonly {
    readonly label: Label;
    /** True for a label that the model was not trained on. */
    readonly unseen: boolean;
    readonly precision: number;
    readonly recall: number;
    readonly f1: number;
    readonly support: number;
  }[];
}

/** The figures for classes, or the errors of a regression. */
export type Evaluation =
  | ClassEvaluation
  | { readonly rows: number; readonly r2: number; readonly rmse: number; readonly mae: number };

/** The share of the commonest label. */
export function majorityShare(y: readonly Label[], weights?: ArrayLike<number>): number {
  const totals = new Map<Label, number>();
  y.forEach((label, row) => totals.set(label, (totals.get(label) ?? 0) + (weights?.[row] ?? 1)));
  const shares = [...totals.values()];
  return Math.max(...shares) / shares.reduce((sum, share) => sum + share);
}

/** Scores a model's predictions against the true answers, in the way that suits its type. */
export function evaluateAnswers(
  model: Model,
  y: readonly Label[],
  predictions: ArrayLike<Label>,
): Evaluation {
  const rows = y.length;
  if (isRegressor(model.type)) {
    const { r2, rmse, mae } = regressionReport(y as number[], predictions as ArrayLike<number>);
    return { rows, r2, rmse, mae };
  }
  checkClassCount(new Set(y).size);
  const { accuracy, balancedAccuracy, labels, confusion, perClass } = classificationReport(
    y,
    predictions,
  );
  const known = new Set<Label>(model.classes ?? [-1, 1]);
  return {
    ...{ rows, accuracy, balancedAccuracy, baseline: majorityShare(y), labels, confusion },
    perClass: perClass.map((figures) => ({ ...figures, unseen: !known.has(figures.label) })),
  };
}

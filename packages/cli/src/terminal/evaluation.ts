import type { ClassEvaluation, Evaluation } from '@svm/model/formats';
import { aligned, counted, figure, percent } from './format.js';

/** Past this many classes a confusion matrix is too wide to read, and its largest errors stand in. */
export const MOST_MATRIX_CLASSES = 30;

/** An evaluation's headline figures, as names and values. */
export function scoreRows(evaluation: Evaluation): string[][] {
  if ('r2' in evaluation) {
    const { r2, rmse, mae } = evaluation;
    return [
      ['R²', r2.toFixed(4)],
      ['RMSE', figure(rmse)],
      ['MAE', figure(mae)],
    ];
  }
  return [
    ['Accuracy', percent(evaluation.accuracy)],
    ['Balanced accuracy', percent(evaluation.balancedAccuracy)],
    ['Baseline', percent(evaluation.baseline)],
  ];
}

export function perClassRows({ perClass }: ClassEvaluation): string[][] {
  return [
    ['class', 'precision', 'recall', 'F1', 'rows'],
    ...perClass.map(({ label, unseen, precision, recall, f1, support }) => [
      `${label}${unseen ? ' (not in training)' : ''}`,
      ...[precision, recall, f1].map((value) => value.toFixed(3)),
      String(support),
    ]),
  ];
}

export function confusionRows({ labels, confusion }: ClassEvaluation): string[][] {
  const names = labels.map(String);
  if (names.length <= MOST_MATRIX_CLASSES) {
    return [
      ['true \\ predicted', ...names],
      ...confusion.map((row, at) => [names[at], ...row.map(String)]),
    ];
  }
  const errors = confusion
    .flatMap((row, truth) => row.map((count, predicted) => ({ truth, predicted, count })))
    .filter(({ truth, predicted, count }) => count > 0 && truth !== predicted)
    .sort((a, b) => b.count - a.count);
  return [
    ['commonest errors', 'rows'],
    ...errors
      .slice(0, 20)
      .map(({ truth, predicted, count }) => [
        `${names[truth]} as ${names[predicted]}`,
        String(count),
      ]),
  ];
}

export function evaluationLines(evaluation: Evaluation): string[] {
  const lines = [
    `Scored on ${counted(evaluation.rows, 'row')}`,
    '',
    ...aligned(scoreRows(evaluation), 1),
  ];
  if ('r2' in evaluation) return lines;
  return [
    ...lines,
    '',
    ...aligned(confusionRows(evaluation), 1),
    '',
    ...aligned(perClassRows(evaluation), 1),
  ];
}

import type { Model } from '@svm/model';
import { featureNames } from '../files/tables.js';
import { isTableModel, type SavedModel } from '../files/models.js';

/** What the user calls each column of the model's matrix. */
export function featureLabels(model: SavedModel): (column: number) => string {
  if (!isTableModel(model)) return (column) => `feature ${column + (model.firstIndex ?? 1)}`;
  const names = featureNames(model.features);
  return (column) => names[column];
}

/** Names a machine by its classes, the positive one first. */
export function machineName({ machines, classes, type }: Model, at: number): string {
  const pair = machines[at].classes;
  if (pair) return `${pair[1]} against ${pair[0] ?? 'the rest'}`;
  return classes ? `${classes[at]} against the rest` : type;
}

export function largestWeights(
  weights: ArrayLike<number>,
  nameOf: (column: number) => string,
  most: number,
): { name: string; weight: number }[] {
  const columns: number[] = [];
  for (let column = 0; column < weights.length; column++)
    if (weights[column] !== 0) columns.push(column);
  return columns
    .sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]))
    .slice(0, most)
    .map((column) => ({ name: nameOf(column), weight: weights[column] }));
}

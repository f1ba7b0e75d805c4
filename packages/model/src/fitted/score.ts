import { isRegressor, type ModelType } from '../problem/kinds.js';
import { encodeLabels, show, toNumbers, type Label } from '../problem/labels.js';
import { accuracy } from '../search/metrics/classification.js';
import { r2 } from '../search/metrics/regression.js';

/** R² for a regressor, and otherwise accuracy. */
export function defaultScore(
  type: ModelType,
  y: ArrayLike<Label>,
  predictions: readonly Label[],
): number {
  const rows = predictions.length;
  if (rows === 0) throw new RangeError('X has no rows');
  if (isRegressor(type)) return r2(toNumbers('y', y, rows), predictions as number[]);
  const [given] = encodeLabels(y, rows).classes;
  if (typeof given !== typeof predictions[0]) {
    throw new TypeError(
      `y has labels such as ${show(given)}, but the model's are like ${show(predictions[0])}`,
    );
  }
  return accuracy(y, predictions);
}

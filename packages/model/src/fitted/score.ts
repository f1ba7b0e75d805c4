import { shareRight } from '../metrics/classification.js';
import { errorsOf } from '../metrics/regression.js';
import { isRegressor, type ModelType } from '../problem/kinds.js';
import { encodeLabels, show, toNumbers, type Label } from '../problem/labels.js';

/** R² for a regressor, and otherwise accuracy. */
export function defaultScore(
  type: ModelType,
  y: ArrayLike<Label>,
  predictions: readonly Label[],
): number {
  const rows = predictions.length;
  if (rows === 0) throw new RangeError('X has no rows');
  if (isRegressor(type)) return errorsOf(toNumbers('y', y, rows), predictions as number[]).r2;
  const [given] = encodeLabels(y, rows).classes;
  if (typeof given !== typeof predictions[0]) {
    throw new TypeError(
      `y has labels such as ${show(given)}, but the model's are like ${show(predictions[0])}`,
    );
  }
  return shareRight(y, predictions);
}

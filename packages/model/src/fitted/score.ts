import { isRegressor, type ModelType } from '../problem/kinds.js';
import { encodeLabels, show, toNumbers, type Label } from '../problem/labels.js';
import { moments } from '../problem/targets.js';

/** R² for a regressor, and otherwise the share of predictions that are right. */
export function defaultScore(
  type: ModelType,
  y: ArrayLike<Label>,
  predictions: readonly Label[],
): number {
  const rows = predictions.length;
  if (rows === 0) throw new RangeError('X has no rows');
  if (!isRegressor(type)) {
    const [given] = encodeLabels(y, rows).classes;
    if (typeof given !== typeof predictions[0]) {
      throw new TypeError(
        `y has labels such as ${show(given)}, but the model's are like ${show(predictions[0])}`,
      );
    }
    return predictions.filter((label, row) => label === y[row]).length / rows;
  }
  const truth = toNumbers('y', y, rows);
  const variance = moments(truth, new Float64Array(rows).fill(1)).spread ** 2;
  const error = truth.reduce((sum, value, row) => sum + (value - Number(predictions[row])) ** 2, 0);
  return variance > 0 ? 1 - error / rows / variance : Number(error === 0);
}

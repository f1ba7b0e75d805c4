// Each metric takes the true values, the predicted ones, and a weight for each row (default 1).
import { checkAnswers, checkFinite } from './answers.js';

type Numbers = ArrayLike<number>;

/** The errors of a regression. `rmse` and `mae` are in the target's units. */
export interface RegressionReport {
  readonly r2: number;
  readonly rmse: number;
  readonly mae: number;
}

/** R², the root mean squared error and the mean absolute error. */
export function regressionReport(
  truth: Numbers,
  predicted: Numbers,
  weights?: Numbers,
): RegressionReport {
  checkAnswers(truth, predicted, weights);
  checkFinite('true values', truth);
  checkFinite('predictions', predicted);
  return errorsOf(truth, predicted, weights);
}

/** `regressionReport` of answers that are already checked. */
export function errorsOf(truth: Numbers, predicted: Numbers, weights?: Numbers): RegressionReport {
  let [total, mean, spread, squared, absolute] = [0, 0, 0, 0, 0];
  for (let row = 0; row < truth.length; row++) {
    const weight = weights ? weights[row] : 1;
    if (weight === 0) continue;
    total += weight;
    const offset = truth[row] - mean;
    mean += offset * (weight / total);
    spread += weight * offset * (truth[row] - mean);
    const error = truth[row] - predicted[row];
    squared += weight * error * error;
    absolute += weight * Math.abs(error);
  }
  return {
    r2: spread > 0 ? 1 - squared / spread : Number(squared === 0),
    rmse: Math.sqrt(squared / total),
    mae: absolute / total,
  };
}

/** The share of the variance explained. For a constant truth it is 1 when exact, otherwise 0. */
export function r2(truth: Numbers, predicted: Numbers, weights?: Numbers): number {
  return regressionReport(truth, predicted, weights).r2;
}

/** The root mean squared error. */
export function rmse(truth: Numbers, predicted: Numbers, weights?: Numbers): number {
  return regressionReport(truth, predicted, weights).rmse;
}

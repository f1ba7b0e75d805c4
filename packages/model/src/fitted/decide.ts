import { sidesOf, type Multiclass } from '../problem/kinds.js';
import { couple, logistic, type Calibration } from './probability.js';

/** How a classifier turns its machines' decision values into answers. */
export interface Rule {
  /** How many there are. */
  readonly classes: number;
  readonly multiclass?: Multiclass;
  /** One for each machine, in a calibrated model. */
  readonly calibrations?: readonly Calibration[];
  /** Class positions in an imported model's own order. */
  readonly tieOrder?: readonly number[];
}

/** Reads one row's decision values, which begin at `values[start]`. The arrays returned are reused. */
export interface Decider {
  /** The position of the predicted class. */
  choose(values: Float64Array, start: number): number;
  /** Without calibration: true when `choose(values, 0)` would stand if each value were out by `error`. */
  isClear(this: void, values: Float64Array, error: number): boolean;
  /** A score for each of three or more classes. */
  scores(values: Float64Array, start: number): Float64Array;
  /** A probability for each class, in a calibrated model. */
  probabilities(values: Float64Array, start: number): Float64Array;
}

/** Keeps the coupling away from a division by zero. */
const LEAST_PROBABILITY = 1e-7;

/** Makes the decider of a classifier. */
export function decider({ classes: k, multiclass, calibrations, tieOrder }: Rule): Decider {
  const oneVsRest = multiclass === 'ovr' && k > 2;
  const order = tieOrder ?? Array.from({ length: k }, (_, at) => at);
  const out = new Float64Array(k);
  const votes = new Int32Array(k);
  // In LIBSVM, a decision value of exactly 0 is a vote for the later class of the pair.
  const positiveAtZero = Uint8Array.from(tieOrder && !oneVsRest ? sidesOf(k) : [], ([low, high]) =>
    Number(order.indexOf(high) > order.indexOf(low)),
  );
  let pairwise: Float64Array | undefined;

  function countVotes(values: Float64Array, start: number): void {
    votes.fill(0);
    for (let low = 0, at = start; low < k; low++) {
      let wins = 0;
      for (let high = low + 1; high < k; high++, at++) {
        // Arithmetic in place of a branch that no processor could predict.
        const positive = values[at] === 0 ? (positiveAtZero[at - start] ?? 0) : +(values[at] > 0);
        votes[high] += positive;
        wins += 1 - positive;
      }
      votes[low] += wins;
    }
  }

  function scores(values: Float64Array, start: number): Float64Array {
    if (oneVsRest) return values.subarray(start, start + k);
    countVotes(values, start);
    out.fill(0);
    for (let low = 0, at = start; low < k; low++) {
      for (let high = low + 1; high < k; high++, at++) {
        out[high] += values[at];
        out[low] -= values[at];
      }
      // The sum is squeezed into (−⅓, ⅓), so that it settles a tie and never outweighs a vote.
      out[low] = votes[low] + out[low] / (3 * (Math.abs(out[low]) + 1));
    }
    return out;
  }

  function probabilities(values: Float64Array, start: number): Float64Array {
    const logit = (at: number): number =>
      calibrations![at].slope * values[start + at] + calibrations![at].intercept;
    if (k === 2) {
      out[0] = logistic(-logit(0));
      out[1] = logistic(logit(0));
    } else if (oneVsRest) {
      let total = 0;
      for (let at = 0; at < k; at++) total += out[at] = Math.max(logistic(logit(at)), 1e-300);
      for (let at = 0; at < k; at++) out[at] /= total;
    } else {
      pairwise ??= new Float64Array(k * k);
      for (let low = 0, at = 0; low < k; low++) {
        for (let high = low + 1; high < k; high++, at++) {
          const p = Math.min(
            Math.max(logistic(logit(at)), LEAST_PROBABILITY),
            1 - LEAST_PROBABILITY,
          );
          pairwise[high * k + low] = p;
          pairwise[low * k + high] = 1 - p;
        }
      }
      couple(pairwise, order, out);
    }
    return out;
  }

  function largest(values: ArrayLike<number>): number {
    let best = order[0];
    for (let at = 1; at < k; at++) if (values[order[at]] > values[best]) best = order[at];
    return best;
  }

  function choose(values: Float64Array, start: number): number {
    if (calibrations && !tieOrder) return largest(probabilities(values, start));
    if (k === 2 && !tieOrder) return values[start] > 0 ? 1 : 0;
    if (oneVsRest) return largest(scores(values, start));
    countVotes(values, start);
    const best = largest(votes);
    const settled = tieOrder || votes.lastIndexOf(votes[best]) === best;
    return settled ? best : largest(scores(values, start));
  }

  function isClear(values: Float64Array, error: number): boolean {
    const best = choose(values, 0);
    if (oneVsRest)
      return values.every((value, at) => at === best || value < values[best] - 2 * error);
    // A class that surely beats every other has the most votes.
    for (let other = 0; other < k; other++) {
      const low = Math.min(best, other);
      const pair = (low * (2 * k - low - 3)) / 2 + Math.max(best, other) - 1;
      if (other !== best && !(Math.sign(best - other) * values[pair] > error)) return false;
    }
    return true;
  }

  return { choose, isClear, scores, probabilities };
}

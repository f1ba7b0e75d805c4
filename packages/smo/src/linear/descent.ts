// Dual coordinate descent. The equality enters through an augmented Lagrangian, and since Σ β = 0
// the rows may be centred on their mean μ at no cost in sparsity: both together turn the kernel
// into zᵢᵀzⱼ + cᵢ + cⱼ, with offsets cᵢ = (penalty + ‖μ‖²) / 2 − μᵀzᵢ.
import type { Steps } from '@svm/kernels/runtime';
import { dot } from '@svm/qp';
import type { Dual } from './dual.js';
import type { Run } from './run.js';
import { CURVATURE, END, HIGH, LOW, OFFSET, RECORD, START, TARGET } from './scalar.js';
import { BIAS, GAIN, GAP, KEPT, STATE, SUM, WORST } from './scalar.js';

/** The Lagrangian's penalty, as a share of the mean squared length of a centred row. */
const PENALTY = 0.05;
/** The mean need only be rough. */
const MEAN_ROWS = 512;
/** A variable rests when pressed on its bound by this share of the last sweep's worst violation. */
const RESTING = 0.1;
/** Resting variables may have gone wrong, so all are checked after this many passes' work. */
const CHECK_PASSES = 8;

/** Descends until the run is over or `passes` over the data are spent. */
export function* descend(run: Run, passes: number): Steps {
  const { dual, certificate } = run;
  const { size, beta, low, high, target, movable, features } = dual;
  const { w, residual } = certificate;
  const { records, penalty } = yield* createRecords(dual);
  const order = dual.zeros(size, Int32Array);
  const state = dual.zeros(STATE);
  let seed = 1;
  let threshold = Infinity;

  for (let budget = passes * movable.length; budget > 0 && !run.status; budget -= size) {
    aim(records, beta, target, high, dual.overshoot(run.goal));
    let count = listAwake(movable, beta, low, high, residual, threshold, order);
    state.fill(0);
    state[BIAS] = certificate.bias;
    state[GAIN] = certificate.value;

    // A sweep sums the gap as it goes, which tells when a check is worth its cost.
    const enough = Math.max(0.7 * run.goal, Math.min(certificate.gap, 1) * 0.05);
    const stop = Math.max(0, budget - CHECK_PASSES * size);
    do {
      seed = shuffle(order, count, seed);
      state[KEPT] = state[GAP] = state[WORST] = 0;
      yield* features.run('sweep', count, order, records, w, state, threshold);
      budget -= count + 16;
      count = state[KEPT];
      threshold = state[WORST] * RESTING;
      state[BIAS] += penalty * state[SUM];
    } while (!run.step() && budget > stop && state[GAP] > enough * state[GAIN]);

    readBack(records, beta);
    yield* run.check();
    // At the rate so far, would the passes be enough? The first few say little.
    const spent = 1 - budget / (passes * movable.length);
    if (spent > 0.05 && Math.min(run.bestGap, state[WORST] / dual.scale) > run.goal ** spent)
      return;
  }
}

/** Gives each record its β, and a target `overshoot` beyond the margin. */
function aim(
  records: Float64Array,
  beta: Float64Array,
  target: Float64Array,
  high: Float64Array,
  overshoot: number,
): void {
  for (let i = 0; i < beta.length; i++) {
    records[RECORD * i] = beta[i];
    records[RECORD * i + TARGET] = target[i] + (2 * +(high[i] > 0) - 1) * overshoot;
  }
}

function readBack(records: Float64Array, beta: Float64Array): void {
  for (let i = 0; i < beta.length; i++) beta[i] = records[RECORD * i];
}

/** Lists the variables that no residual over `threshold` presses on a bound, and counts them. */
// prettier-ignore
function listAwake(
  movable: Int32Array, beta: Float64Array, low: Float64Array, high: Float64Array, residual: Float64Array,
  threshold: number, order: Int32Array,
): number {
  let count = 0;
  for (let k = 0; k < movable.length; k++) {
    const i = (order[count] = movable[k]);
    const up = +(residual[i] > threshold) & +(beta[i] === high[i]);
    count += 1 - (up | (+(-residual[i] > threshold) & +(beta[i] === low[i])));
  }
  return count;
}

function* createRecords(dual: Dual): Steps<{ records: Float64Array; penalty: number }> {
  const { size, movable } = dual;
  const { cols } = dual.features;
  const mean = dual.vector();
  const along = dual.zeros(size);
  const sampled = Math.min(movable.length, MEAN_ROWS);
  for (let k = 0; k < sampled; k++) {
    along[movable[Math.floor((k * movable.length) / sampled)]] = 1 / sampled;
  }
  yield* dual.accumulate(along, mean);
  mean[cols] = -dot(mean, mean, cols) / 2;
  yield* dual.products(mean, along);

  const spread =
    dual.meanNorm - (2 * movable.reduce((sum, i) => sum + along[i], 0)) / movable.length;
  const penalty = Math.max(PENALTY * spread, 1e-9 * dual.meanNorm);
  return { records: fillRecords(dual, along, penalty), penalty };
}

function fillRecords(dual: Dual, along: Float64Array, penalty: number): Float64Array {
  const { size, rows, low, high } = dual;
  const { norms, indptr } = dual.features;
  const records = dual.zeros(RECORD * size);
  for (let i = 0, at = 0; i < size; i++, at += RECORD) {
    const offset = penalty / 2 - along[i];
    records[at + LOW] = low[i];
    records[at + HIGH] = high[i];
    records[at + OFFSET] = offset;
    records[at + CURVATURE] = norms[rows[i]] + 2 * offset;
    records[at + START] = indptr[rows[i]];
    records[at + END] = indptr[rows[i] + 1];
  }
  return records;
}

/** Shuffles the head of a list, and gives the next seed. */
function shuffle(list: Int32Array, count: number, seed: number): number {
  for (let k = 1; k < count; k++) {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    const other = ((seed >>> 0) * 2 ** -32 * (k + 1)) | 0;
    const moved = list[k];
    list[k] = list[other];
    list[other] = moved;
  }
  return seed;
}

// Dual coordinate descent. The equality enters through an augmented Lagrangian, and since Σ β = 0
// the rows may be centred on their mean μ at no cost in sparsity: both together turn the kernel
// into zᵢᵀzⱼ + cᵢ + cⱼ, with offsets cᵢ = (penalty + ‖μ‖²) / 2 − μᵀzᵢ.
import type { Steps } from '@svm/kernels/runtime';
import { dot } from './dual.js';
import type { Dual } from './dual.js';
import type { Run } from './run.js';
import { BIAS, GAIN, GAP, KEPT, RECORD, STATE, SUM, WORST } from './scalar.js';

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
  const shuffle = shuffler();
  let threshold = Infinity;

  for (let budget = passes * movable.length; budget > 0 && !run.status; budget -= size) {
    const overshoot = dual.overshoot(run.goal);
    let count = 0;
    for (let k = 0; k < movable.length; k++) {
      const i = movable[k];
      records[RECORD * i] = beta[i];
      records[RECORD * i + 3] = target[i] + (high[i] > 0 ? overshoot : -overshoot);
      const pressed = beta[i] === (residual[i] > 0 ? high[i] : low[i]);
      if (!pressed || Math.abs(residual[i]) <= threshold) order[count++] = i;
    }
    state.fill(0);
    state[BIAS] = certificate.bias;
    state[GAIN] = certificate.value;

    // A sweep sums the gap as it goes, which tells when a check is worth its cost.
    const aim = Math.max(0.7 * run.goal, Math.min(certificate.gap, 1) * 0.05);
    const stop = Math.max(0, budget - CHECK_PASSES * size);
    do {
      shuffle(order, count);
      state[KEPT] = state[GAP] = state[WORST] = 0;
      yield* features.run('sweep', count, order, records, w, state, threshold);
      budget -= count + 16;
      count = state[KEPT];
      threshold = state[WORST] * RESTING;
      state[BIAS] += penalty * state[SUM];
    } while (!run.step() && budget > stop && state[GAP] > aim * state[GAIN]);

    for (let i = 0; i < size; i++) beta[i] = records[RECORD * i];
    yield* run.check();
    // At the rate so far, would the passes be enough? The first few say little.
    const spent = 1 - budget / (passes * movable.length);
    if (spent > 0.05 && Math.min(run.bestGap, state[WORST] / dual.scale) > run.goal ** spent)
      return;
  }
}

function* createRecords(dual: Dual): Steps<{ records: Float64Array; penalty: number }> {
  const { size, rows, low, high, movable, features } = dual;
  const { norms, indptr, cols } = features;
  const mean = dual.vector();
  const along = dual.zeros(size);
  const sampled = Math.min(movable.length, MEAN_ROWS);
  for (let k = 0; k < sampled; k++) {
    along[movable[Math.floor((k * movable.length) / sampled)]] = 1 / sampled;
  }
  yield* dual.accumulate(along, mean);
  mean[cols] = -dot(mean, mean, cols) / 2;
  yield* dual.products(mean, along);

  let spread = 0;
  for (let k = 0; k < movable.length; k++)
    spread += norms[rows[movable[k]]] - 2 * along[movable[k]];
  const penalty = Math.max((PENALTY * spread) / movable.length, 1e-9 * dual.meanNorm);
  const records = dual.zeros(RECORD * size);
  for (let i = 0, at = 0; i < size; i++, at += RECORD) {
    const offset = penalty / 2 - along[i];
    records[at + 1] = low[i];
    records[at + 2] = high[i];
    records[at + 4] = offset;
    records[at + 5] = norms[rows[i]] + 2 * offset;
    records[at + 6] = indptr[rows[i]];
    records[at + 7] = indptr[rows[i] + 1];
  }
  return { records, penalty };
}

/** Shuffles the head of a list, by the same sequence in every solve. */
function shuffler(): (list: Int32Array, count: number) => void {
  let seed = 1;
  return (list, count) => {
    let random = seed;
    for (let k = 1; k < count; k++) {
      random = (Math.imul(random, 1664525) + 1013904223) | 0;
      const other = ((random >>> 0) * 2 ** -32 * (k + 1)) | 0;
      const moved = list[k];
      list[k] = list[other];
      list[other] = moved;
    }
    seed = random;
  };
}

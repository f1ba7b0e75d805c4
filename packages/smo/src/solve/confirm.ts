// `optimal` promises that float64 would agree. Rounded tiles get there by iterative refinement: the
// rows that could decide the matter get an exact gradient, and the small steps left add little error.

import { sumError } from '@svm/kernels/runtime';
import type { Steps } from '@svm/kernels/runtime';
import { addScaled, maxAbs } from '@svm/qp';
import { pickRows, sizeOf } from '../arrays.js';
import type { Source } from '../problem/source.js';
import { exactProducts } from '../rows/exact-products.js';
import type { ActiveSet } from './active-set.js';
import { descend, ROUGHEST } from './descent.js';
import type { Outcome, Run } from './descent.js';

const REFINEMENTS = 4;

/** How the solve ended, and how far the gradient may be from its float64 value. */
export interface Ending {
  readonly outcome: Outcome;
  readonly error: number;
}

function errorOfMove(
  { tiles }: Run,
  beta: Float64Array,
  from: Float64Array,
  tolerance: number,
): number {
  addScaled(from, -1, beta);
  // Equal values may err all one way. Allowing for that up to the tolerance is enough to have it checked.
  const aligned = tiles.repeats ? Math.min(tolerance, 2 * tiles.roundoff * sizeOf(from)) : 0;
  const error = Math.max(aligned, sumError(tiles.roundoff, from));
  from.set(beta);
  return error;
}

/** Descends on rounded tiles. The gradient was within `start.error` when the variables were `start.beta`. */
export function* solveRounded(
  run: Run,
  source: Source,
  active: ActiveSet,
  tolerance: number,
  start: { beta: Float64Array; error: number },
): Steps<Ending> {
  const { beta } = active.variables;
  const kept: number[] = [];
  let errors: Float64Array | undefined;
  let worst = start.error;
  let target = 0.92 * tolerance;
  for (let refinements = 0, refined = false; ;) {
    const outcome = yield* descend(run, active, target, kept);
    const added = errorOfMove(run, beta, start.beta, tolerance);
    const error = (worst += added);
    if (outcome !== 'reached')
      return { outcome: outcome === 'stalled' ? 'imprecise' : outcome, error };
    if (error > ROUGHEST * run.unit) return { outcome: 'imprecise', error };
    if (active.gap + 2 * error <= tolerance) return { outcome, error };
    errors ??= new Float64Array(active.cache.dataRows.length).fill(start.error);
    for (let row = 0; row < errors.length; row++) errors[row] += added;
    const { gap } = active;
    const doubt = active.scan(errors) - gap;
    if (gap + doubt <= tolerance) return { outcome, error };

    // A little doubt is quicker to outrun than to remove.
    const tighter = tolerance - 1.2 * doubt;
    if (tighter > 0.4 * tolerance && tighter < gap) {
      target = tighter;
      continue;
    }
    if (
      refinements++ === REFINEMENTS ||
      (refined && added > 0.3 * error && added > 3 * tolerance)
    ) {
      return { outcome: 'imprecise', error };
    }
    worst = Math.max(worst, yield* refine(run, source, active, errors, tolerance));
    if (active.scan(errors) <= tolerance) return { outcome, error: worst };
    refined = true;
    target = 0.7 * tolerance;
  }
}

/** Recomputes the gradient of the rows in doubt. Gives the error that the others are then taken to have. */
function* refine(
  run: Run,
  source: Source,
  active: ActiveSet,
  errors: Float64Array,
  tolerance: number,
): Steps<number> {
  const { beta, row } = active.variables;
  const { dataRows } = active.cache;
  const error = maxAbs(errors);
  active.scan();
  const doubtful = active.contenders(2 * error + tolerance);
  const weights = new Float64Array(dataRows.length);
  for (let at = 0; at < beta.length; at++) weights[row[at]] += beta[at];
  const { rows, sums, left } = yield* exactProducts(source, {
    dataRows,
    weights,
    wanted: pickRows(row, doubtful),
    // float32 may be exact enough to correct 16-bit products.
    allowed: run.tiles.precision === 'integer' ? 0.15 * tolerance : 0,
  });

  const found = rows.reduce(
    (most, own, k) => Math.max(most, Math.abs(sums[k] - active.product[own])),
    0,
  );
  if (found > error) errors.fill(2 * found);

  rows.forEach((own, k) => {
    active.product[own] = sums[k];
    errors[own] = left;
  });

  return found > error ? 2 * found : error;
}

/** Descends in float64, computing the gradient afresh when updates may have let it drift. */
export function* solveExact(run: Run, active: ActiveSet, tolerance: number): Steps<Ending> {
  const kept: number[] = [];
  const { beta } = active.variables;
  for (let round = 0; ; round++) {
    const outcome = yield* descend(run, active, (round === 0 ? 0.98 : 0.5) * tolerance, kept);
    const error = sumError(run.tiles.roundoff, beta) / 4;
    if (outcome !== 'reached' && outcome !== 'stalled') return { outcome, error };
    if (active.gap + run.drift + error <= tolerance) return { outcome: 'reached', error };
    if (Number.isNaN(active.gap)) return { outcome, error };
    yield* recompute(active);
    run.drift = 0;
    if (active.scan() + error <= tolerance) return { outcome: 'reached', error };
    if (round === REFINEMENTS) return { outcome: 'stalled', error };
  }
}

/** Computes the gradient from nothing. */
export function* recompute(active: ActiveSet): Steps {
  active.product.fill(0);
  yield* active.arriveFrom(new Float64Array(active.pull.length));
}

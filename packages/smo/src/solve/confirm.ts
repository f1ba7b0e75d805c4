// `optimal` promises that float64 would agree. Rounded tiles get there by iterative refinement: the
// rows that could decide the matter get an exact gradient, and the small steps left add little error.
import { range } from '@svm/kernels';
import { sumError } from '@svm/kernels/runtime';
import type { Steps } from '@svm/kernels/runtime';
import type { Source } from '../problem/source.js';
import { RowCache } from '../rows/row-cache.js';
import type { ActiveSet } from './active-set.js';
import { descend, ROUGHEST } from './descent.js';
import type { Outcome, Run } from './descent.js';

const REFINEMENTS = 4;

/** How the solve ended, and how far the gradient may be from its float64 value. */
export interface Ending {
  readonly outcome: Outcome;
  readonly error: number;
}

function errorOfMove(run: Run, beta: Float64Array, from: Float64Array): number {
  const change: number[] = [];
  for (let at = 0; at < beta.length; at++)
    if (beta[at] !== from[at]) change.push(beta[at] - from[at]);
  from.set(beta);
  return sumError(run.tiles.roundoff, change);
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
  const errors = new Float64Array(active.cache.dataRows.length).fill(start.error);
  let worst = start.error;
  let target = 0.92 * tolerance;
  for (let refinements = 0, refined = false; ;) {
    const outcome = yield* descend(run, active, target, kept);
    const added = errorOfMove(run, beta, start.beta);
    const error = (worst += added);
    if (outcome !== 'reached')
      return { outcome: outcome === 'stalled' ? 'imprecise' : outcome, error };
    if (error > ROUGHEST * run.unit) return { outcome: 'imprecise', error };
    if (active.gap + 2 * error <= tolerance) return { outcome, error };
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
  const error = errors.reduce((most, value) => Math.max(most, value), 0);
  active.scan();
  const doubtful = active.contenders(2 * error + tolerance);
  const rows = [...new Set(doubtful.map((at) => row[at]))];
  const support = [...range(beta.length).filter((at) => beta[at] !== 0)];
  const coefs = support.map((at) => beta[at]);
  const listed = new Int32Array(
    [...rows, ...support.map((at) => row[at])].map((own) => dataRows[own]),
  );

  // float32 may be exact enough to correct 16-bit products.
  let tiles = run.tiles.precision === 'int16' ? yield* source.subset(listed, 'float32') : undefined;
  if (!tiles || sumError(tiles.roundoff, coefs) > 0.15 * tolerance) {
    tiles?.free();
    tiles = yield* source.subset(listed, 'float64');
  }
  const exact = new RowCache(
    run.workspace,
    tiles,
    range(listed.length),
    2 ** 24,
    undefined,
    rows.length,
  );
  const sums = run.workspace.alloc(Float64Array, exact.stride).fill(0);
  yield* exact.accumulate([...range(support.length, rows.length)], coefs, [], sums);

  const found = rows.reduce(
    (most, own, k) => Math.max(most, Math.abs(sums[k] - active.product[own])),
    0,
  );
  if (found > error) errors.fill(2 * found);
  const left = sumError(tiles.roundoff, coefs);
  rows.forEach((own, k) => {
    active.product[own] = sums[k];
    errors[own] = left;
  });
  exact.free();
  tiles.free();
  run.workspace.free(sums);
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

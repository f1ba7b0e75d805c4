import { range } from '@svm/kernels';
import { lanes, sumError } from '@svm/kernels/runtime';
import type { MeasuredTiles, Steps } from '@svm/kernels/runtime';
import { checkFinite, checkProblem, maxAbs, monitor } from '@svm/qp';
import type { KnownProduct, Problem, Solution, SolveOptions } from '@svm/qp';
import { fence, grainOf } from '../problem/fence.js';
import { toSignedForm } from '../problem/signed-form.js';
import type { SignedForm } from '../problem/signed-form.js';
import { openSource } from '../problem/source.js';
import type { Source } from '../problem/source.js';
import { placeStart } from '../problem/start.js';
import { RowCache } from '../rows/row-cache.js';
import { ActiveSet } from './active-set.js';
import { recompute, solveExact, solveRounded } from './confirm.js';
import type { Ending } from './confirm.js';
import { ROUGHEST } from './descent.js';
import type { Run } from './descent.js';
import type { describeStep } from './pair-step.js';
import { describe, infeasible, objectiveOf } from './solution.js';

/** The settings of `smo()`. */
export interface SmoOptions {
  /** Sets aside variables that seem settled, and checks them before stopping. Default: true. */
  readonly shrinking?: boolean;
  /** The most pair updates. Default: 10,000,000, or 200 for each variable if that is more. */
  readonly maxIterations?: number;
}

/** Up to this many rows, float64 costs too little to give up. */
const FEW_ROWS = 200;

/** The quickest tiles whose rounding leaves room for the tolerance. */
function* chooseTiles(
  source: Source,
  form: SignedForm,
  tolerance: number,
  unit: number,
): Steps<MeasuredTiles> {
  const rounded =
    (form.gram?.size ?? 0) > FEW_ROWS && tolerance > 1e-7 * unit && unit > 1e-9 && unit < 1e12;
  for (const precision of rounded ? (['integer', 'float32'] as const) : []) {
    const tiles = yield* source.tiles(precision);
    if (tiles && tiles.roundoff > 1e-20 && tiles.roundoff < (precision === 'integer' ? 1e-4 : 1e-2))
      return tiles;
  }
  return (yield* source.tiles('float64'))!;
}

/** Sets the gradient from what is already known, and gives the point at which it was. */
function recall(
  active: ActiveSet,
  form: SignedForm,
  offset: number,
  known?: KnownProduct,
): Float64Array {
  const { origin, scale, row } = form;
  const from = new Float64Array(origin.length);
  if (!known) return from;
  let total = 0;
  for (let at = 0; at < from.length; at++)
    total += from[at] = known.x[origin[at]] * scale[origin[at]];
  for (let at = 0; at < from.length; at++) {
    active.product[row[at]] = known.product[origin[at]] / scale[origin[at]] - offset * total;
  }
  return from;
}

/** The whole solve. With `onStep` it takes one pair at a time, and reports each. */
export function* solve(
  given: Problem,
  options: SolveOptions,
  settings: SmoOptions,
  onStep?: (...state: Parameters<typeof describeStep>) => void,
): Steps<Solution> {
  const problem = checkProblem(given);
  const control = monitor(options);
  if (options.start) checkFinite('start', options.start, problem.size);
  if (options.known) checkFinite('known.x', options.known.x, problem.size);
  const form = toSignedForm(problem);
  if (!placeStart(form, options.start)) return infeasible(form, problem);

  // A gap between signed variables is wider by their scale in the caller's, and a slack halves it.
  let widest = form.ratios.length < form.totals.length ? 2 : 1;
  let unit = maxAbs(form.linear);
  if (!form.gram) widest *= maxAbs(form.scale as Float64Array);
  const tolerance = (options.tolerance ?? 1e-3) / widest;
  unit ||= Math.max(1000 * tolerance, 1);

  const source = openSource(form, problem.Q);
  const { workspace } = source;
  let unfence: ReturnType<typeof fence>;
  function activate(run: Run): ActiveSet {
    const { tiles } = run;
    if (tiles.precision === 'float64') {
      run.grain = grainOf(form);
      unfence = fence(form, Math.max(tolerance, 1e-3 * unit) / 20 / run.grain);
    }
    const bytes = Math.min(
      source.cacheBytes(form.beta.length),
      (0.7 * (workspace.limit - workspace.used)) / lanes(),
    );
    return new ActiveSet(workspace, form, new RowCache(workspace, tiles, form.dataRows, bytes));
  }
  let active: ActiveSet | undefined;
  try {
    const run: Run = {
      workspace,
      control,
      unit,
      shrinking: !onStep && (settings.shrinking ?? true),
      maxIterations: settings.maxIterations ?? Math.max(1e7, 200 * problem.size),
      onStep: onStep && ((set) => onStep(problem, form, active!, run, set)),
      tiles: yield* chooseTiles(source, form, onStep ? 0 : tolerance, unit),
      iterations: 0,
      objective: 0,
      negativeCurvature: false,
      credit: 0,
      drift: 0,
      grain: 0,
      blur: 0,
    };
    const exact = run.tiles.precision === 'float64';
    const usable =
      form.gram &&
      options.known &&
      options.known.error < (exact ? 0.01 * tolerance : (ROUGHEST / 2) * unit);
    const known = usable ? options.known : undefined;
    active = activate(run);
    const start = {
      beta: recall(active, form, run.tiles.offset, known),
      error: known?.error ?? 0,
    };
    if (known || maxAbs(form.beta) > 0) {
      yield* active.arriveFrom(start.beta);
      run.objective = objectiveOf(form, active, run.tiles.offset);
    }
    run.drift = exact ? start.error : 0;

    let ending: Ending = exact
      ? yield* solveExact(run, active, tolerance)
      : yield* solveRounded(run, source, active, tolerance, start);
    // Large variables with a small objective magnify the gradient's error past the objective's digits.
    const blurred =
      !exact &&
      ending.outcome === 'reached' &&
      sumError(ending.error / 12, form.beta) > 1e-3 * (1 + Math.abs(run.objective));
    if (blurred || ending.outcome === 'imprecise') {
      if (!form.beta.every(Number.isFinite)) placeStart(form);
      active.free();
      active = undefined;
      run.tiles = (yield* source.tiles('float64'))!;
      active = activate(run);
      yield* recompute(active);
      run.objective = objectiveOf(form, active, run.tiles.offset);
      run.drift = 0;
      ending = yield* solveExact(run, active, tolerance);
    }
    if (Number.isNaN(active.scan()) && ending.outcome !== 'unbounded') {
      throw new RangeError(
        'the kernel values overflow float64; scale the data, or lower the degree or gamma',
      );
    }
    unfence?.();
    const solution = describe(problem, form, active, run, ending);
    if (!unfence) return solution;
    // The multipliers suit the fenced point, but the verdict must come from the caller's bounds.
    active.markBounds(range(form.beta.length));
    const gap = active.scan();
    if (gap + ending.error <= tolerance) return solution;
    const status = solution.status === 'optimal' ? 'stalled' : solution.status;
    return { ...solution, status, kktGap: gap * widest };
  } finally {
    active?.free();
    source.release();
  }
}

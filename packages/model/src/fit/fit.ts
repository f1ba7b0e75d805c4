import { gram, refuseUnknown, resolveKernel, selectRows, toData } from '@svm/kernels';
import type { Data, Gram, Kernel, Matrix, Rows, Vector } from '@svm/kernels';
import { interleave, type Steps } from '@svm/kernels/runtime';
import { monitor } from '@svm/qp';
import type { EstimatorOptions } from '../estimator/options.js';
import { createModel, type Model } from '../fitted/model.js';
import type { ModelState } from '../fitted/state.js';
import { ownVectors } from '../fitted/vectors.js';
import { isLinear, weightVectors } from '../fitted/weights.js';
import { isRegressor } from '../problem/kinds.js';
import type { Label } from '../problem/labels.js';
import { moments, readTargets, rowWeights } from '../problem/targets.js';
import { gather, nameSides, placesOf, tasksOf, type Tasks } from '../problem/tasks.js';
import type { Reduction } from '../reductions/reduction.js';
import { calibrate } from './calibrate.js';
import { outcomeOf, summarize, type Outcome } from './outcome.js';
import { progressMeter, type FitProgress } from './progress.js';
import { settingsOf } from './settings.js';
import { solveTask } from './solve-task.js';
import { standardize } from './standardize.js';
import { mayStore, storingPays } from './storing.js';
import { warmCoefficients } from './warm-start.js';
import { warningsOf } from './warnings.js';

/** The settings of one fit. */
export interface FitOptions {
  /** A weight of k counts as k copies of the row, and 0 leaves it out. Default: 1 for each. */
  readonly sampleWeight?: Vector;
  /** An abort throws the signal's reason. */
  readonly signal?: AbortSignal;
  /** Past this the fit returns the model so far, with the status `time-limit`. Default: no limit. */
  readonly timeLimitMs?: number;
  readonly onProgress?: (progress: FitProgress) => void;
  /** An earlier model of the same type to start from. Rows are matched by position. */
  readonly warmStart?: Model<never>;
}

const FIT_OPTIONS = ['sampleWeight', 'signal', 'timeLimitMs', 'onProgress', 'warmStart'];

/** Fits any formulation: one Gram, and one solve on it for each task. */
export function* fitModel<Item>(
  reduction: Reduction,
  options: EstimatorOptions<Item> & { readonly kernel: Kernel<Item> },
  { X, y }: { X: Rows<Item> | Data<Item>; y?: ArrayLike<Label> },
  control: FitOptions = {},
): Steps<Model<Item>> {
  refuseUnknown('fit()', control, FIT_OPTIONS);
  const { signal, timeLimitMs, onProgress, warmStart } = control;
  monitor({ signal, timeLimitMs, onProgress: onProgress as () => void });
  const deadline = timeLimitMs === undefined ? undefined : performance.now() + timeLimitMs;
  const { type } = reduction;
  const { threads, memoryMB, simd, probability, seed = 0 } = options;

  const given = toData(options.kernel, X);
  const targets = readTargets(type, given.rows, y, control.sampleWeight);
  if ('cols' in given && given.cols === 0) throw new RangeError('X has no columns');
  const { classes, sampleWeight } = targets;
  const multiclass = classes && (classes.length > 2 ? (options.multiclass ?? 'ovo') : 'ovo');
  const weights = rowWeights(targets, options.classWeight);
  const tasks = tasksOf(targets, weights, multiclass);
  const { params, solver, tolerance, spread } = settingsOf(reduction, options, targets);
  checkNu(reduction, tasks, { weights, classes, nu: params.nu });
  const warm = warmStart === undefined ? undefined : warmCoefficients(warmStart, type, classes);
  yield;

  const scaled = options.standardize
    ? standardize(type, options.kernel, given, sampleWeight)
    : undefined;
  const data: Data<Item> = scaled?.data ?? given;
  const kernel = resolveKernel(options.kernel, data, sampleWeight);
  yield;
  const open = (reuse: boolean): Gram<Item> =>
    gram(kernel, data, { threads, memoryMB, simd, reuse, checked: reuse || !scaled });
  const context = { reduction, gram: open(false), solver, params, tolerance, signal, deadline };
  const meter = progressMeter(tasks.count, tolerance, control);

  function* fitTask(at: number): Steps<Outcome> {
    const task = tasks.at(at);
    const own = task.rows.length === weights.length ? weights : gather(weights, task.rows);
    const onProgress = meter.watch(at, probability ? 0.5 : 1);
    const solved = yield* solveTask(context, task, own, { coef: warm?.(task), onProgress });
    if (solved.status === 'unbounded') {
      const names = task.sides ? `the classes ${nameSides(task.sides, classes!)}` : 'the rows';
      throw new RangeError(
        `${names} cannot be separated with this kernel, so there is no hard margin; use a finite C`,
      );
    }
    const onFold = (share: number): void => meter.advance(at, (1 + share) / 2);
    const calibrated = probability
      ? yield* calibrate(context, task, { weights: own, solved, seed: seed + at, onFold })
      : undefined;
    meter.advance(at, 1);
    return outcomeOf(task, solved, calibrated);
  }

  let lease = context.gram.lease();
  let outcomes: Outcome[] = [];
  let path: typeof lease.workspace.path;
  try {
    if (solver.name === 'smo' && mayStore(data, tasks)) {
      outcomes = [yield* fitTask(0)];
      if (storingPays(outcomes[0], data, tasks)) {
        lease.release();
        lease = (context.gram = open(true)).lease();
      }
    }
    const { length } = outcomes;
    const width = lease.width(tasks.mostRows);
    outcomes = outcomes.concat(
      yield* interleave(tasks.count - length, width, (at) => fitTask(length + at)),
    );
    path = lease.workspace.path;
  } finally {
    lease.release();
  }

  const summary = summarize(outcomes);
  const warnings = warningsOf({
    ...{ type, gram: context.gram, outcomes, summary },
    rows: tasks.rows,
    oneVsRest: multiclass === 'ovr',
    flatTarget: isRegressor(type) && moments(targets.y, weights).spread === 0,
  });
  const { supportVectors, ...expansions } = yield* expansionsOf(kernel, data, outcomes);
  const accuracy = outcomes.reduce((least, each) => Math.min(least, each.accuracy), spread / 1000);
  meter.finish();
  const state: ModelState<Item> = {
    ...{ type, kernel, params, classes, multiclass, accuracy, ...expansions },
    scaling: scaled?.scaling,
    training: { rows: data.rows, unweighted: placesOf(weights, 0) },
    report: { ...summary, warnings, solver: solver.name, supportVectors, path },
  };
  return createModel(state, threads);
}

/** Refuses an infeasible nu before any work is done. */
export function checkNu(
  reduction: Reduction,
  tasks: Tasks,
  { weights, classes, nu }: { weights: Float64Array; classes?: readonly Label[]; nu?: number },
): void {
  if (!reduction.largestNu) return;
  let [largest, names] = [1, ''];
  for (let at = 0; at < tasks.count; at++) {
    const task = tasks.at(at);
    const limit = reduction.largestNu(task, gather(weights, task.rows));
    if (limit < largest) [largest, names] = [limit, nameSides(task.sides!, classes!)];
  }
  if (nu! <= largest * (1 + 1e-9)) return;
  throw new RangeError(
    `nu = ${nu} is infeasible for the classes ${names}: the largest feasible nu is ${Number(largest.toPrecision(10))}; lower it, or use classWeight: 'balanced'`,
  );
}

/** The vectors that the machines share: each support vector once, or a linear machine's weights. */
function* expansionsOf<Item>(
  kernel: Kernel<Item>,
  data: Data<Item>,
  outcomes: readonly Outcome[],
): Steps<Pick<ModelState<Item>, 'vectors' | 'machines'> & { supportVectors: number }> {
  const places = new Int32Array(data.rows);
  for (const { machine } of outcomes) for (const row of machine.dual.rows) places[row] = 1;
  const distinct = placesOf(places, 1);
  const supportVectors = distinct.length;
  if (isLinear(kernel)) {
    const machines = outcomes.map(({ machine }) => ({
      ...machine,
      support: machine.dual.rows,
      coef: machine.dual.coef,
    }));
    return { ...(yield* weightVectors(data as Matrix, machines)), supportVectors };
  }
  distinct.forEach((row, at) => (places[row] = at));
  const machines = outcomes.map(({ machine }) => ({
    ...machine,
    support: machine.dual.rows.map((row) => places[row]),
    coef: machine.dual.coef,
  }));
  return { vectors: ownVectors(selectRows(data, distinct)), machines, supportVectors };
}

// One fold and one kernel, solved along rising C or nu, each solve starting from the one before.
// The first starts from the first fold's.
import type { Gram } from '@svm/kernels';
import { interleave, type Lease, type Steps } from '@svm/kernels/runtime';
import { dot, scaled, type Status } from '@svm/qp';
import { checkNu } from '../../fit/fit.js';
import { settingsOf } from '../../fit/settings.js';
import { solveTask, type Solved, type SolveStart } from '../../fit/solve-task.js';
import { keyOf, spreadOver } from '../../fit/warm-start.js';
import type { Dual } from '../../fitted/state.js';
import { rowWeights } from '../../problem/targets.js';
import { gather, tasksOf, type Task } from '../../problem/tasks.js';
import { type Batch, type Fitted } from './batch.js';
import type { Candidate } from './candidate.js';
import { joined, type Placed } from './scene.js';
import { answerSheet, classWeightFor } from './split.js';

/** What a solve leaves for the next. */
interface Footing extends Pick<Solved, 'x' | 'known'> {
  readonly C?: number;
  /** xᵀQx and pᵀx. */
  readonly quadratic: number;
  readonly linear: number;
}

type Solutions = Map<string, Pick<Dual, 'rows' | 'coef'>>;

/** The first fold's first solutions, by machine, for which the other folds wait. */
export interface Lead {
  readonly fold: Placed;
  solutions?: Solutions;
  /** The folds that have yet to make their first fit. */
  foldsLeft: number;
}

export function* solveChain(
  batch: Batch,
  chain: readonly Candidate[],
  fold: Placed,
  { gram, lease }: { gram: Gram<unknown>; lease: Lease },
  lead: Lead,
): Steps {
  const { study, watch } = batch;
  const { split, test } = fold;
  const targets = fold.targets();
  const { reduction, options } = chain[0].estimator;
  const { multiclass } = options;
  const weights = rowWeights(targets, classWeightFor(study, split, chain[0].estimator));
  const tasks = tasksOf(targets, weights, multiclass);
  const footings = new Array<Footing | undefined>(tasks.count);

  function* fit({ estimator }: Candidate, report: (share: number) => void): Steps<Fitted> {
    const { params, solver, tolerance } = settingsOf(reduction, estimator.options, targets);
    checkNu(reduction, tasks, { weights, classes: targets.classes, nu: params.nu });
    const left = watch.timeLimitMs();
    const context = {
      ...{ reduction, gram, solver, params, tolerance, signal: watch.signal },
      deadline: left === undefined ? undefined : performance.now() + left,
    };
    const values = new Float64Array(test.length * tasks.count);
    let status: Status = 'optimal';
    let done = 0;
    const solutions: Solutions = new Map();
    yield* interleave(tasks.count, lease.width(tasks.mostRows + test.length), function* (at) {
      const own = tasks.at(at);
      const task = withHeldOut(own, test);
      const key = keyOf(own.sides, targets.classes);
      const led = footings[at] ? undefined : lead.solutions?.get(key);
      const solved = yield* solveTask(context, task, gather(weights, task.rows), {
        from: startFrom(footings[at], params.C, reduction.type === 'nu-svr'),
        coef: led && joined(Float64Array, spreadOver(own.rows, led), new Float64Array(test.length)),
        onProgress: () => report(done / tasks.count),
      });
      if (solved.status === 'unbounded') {
        throw new RangeError('the classes cannot be separated with this kernel; use a finite C');
      }
      if (solved.status !== 'optimal' && status !== 'time-limit') status = solved.status;
      footings[at] = footingOf(solved, params.C);
      if (!lead.solutions) solutions.set(key, { rows: own.rows, coef: solved.coef });
      const first = task.rows.length - test.length;
      for (let row = 0; row < test.length; row++) {
        values[row * tasks.count + at] = solved.decisions[first + row];
      }
      done++;
    });
    lead.solutions ??= solutions;
    if (!values.every(Number.isFinite)) {
      throw new RangeError('the kernel values overflow; use standardize, or a smaller gamma or C');
    }
    const answers = answerSheet(study, split, { multiclass });
    for (let row = 0; row < test.length; row++) answers.add(values, row * tasks.count);
    return { answers, status };
  }

  while (fold !== lead.fold && !lead.solutions) yield;
  for (const candidate of chain) {
    if (batch.isOpen()) yield* batch.attempt(candidate, split, (report) => fit(candidate, report));
    lead.solutions ??= new Map();
    if (candidate === chain[0] && --lead.foldsLeft === 0) lead.solutions.clear();
  }
}

/**
 * Held-out rows join the problem with no weight, so the solver's gradient gives their decision
 * values. Their targets play no part, and any value of the task's own will do.
 */
function withHeldOut(task: Task, test: Int32Array): Task {
  const filler = new Float64Array(test.length).fill(task.target[0]);
  return {
    rows: joined(Int32Array, task.rows, test),
    target: joined(Float64Array, task.target, filler),
    sides: task.sides,
  };
}

function footingOf({ x, known, product, posed: { p } }: Solved, C?: number): Footing {
  return { x, known, C, quadratic: dot(x, product), linear: dot(x, p) };
}

/**
 * The last solution, or that solution grown with C so that bounded variables stay bounded:
 * whichever has the lower objective. In nu-SVR only the grown one is feasible.
 */
function startFrom(last: Footing | undefined, C = NaN, mustGrow: boolean): SolveStart['from'] {
  const ratio = C / (last?.C ?? NaN);
  if (!last || !(ratio > 1 && ratio < Infinity)) return last;
  const { known, quadratic, linear } = last;
  if (!mustGrow && ((ratio + 1) * quadratic) / 2 + linear >= 0) return last;
  const x = scaled(ratio, last.x);
  return {
    x,
    known: known && { x, product: scaled(ratio, known.product), error: known.error * ratio },
  };
}

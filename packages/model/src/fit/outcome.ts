import type { Status } from '@svm/qp';
import type { Dual, MachineState, Report } from '../fitted/state.js';
import type { Task } from '../problem/tasks.js';
import type { Calibrated } from './calibrate.js';
import { objectivesOf, type Objectives } from './objectives.js';
import type { Solved } from './solve-task.js';

/** What is kept of a solved task once its arrays are let go. */
export interface Outcome
  extends
    Objectives,
    Pick<Solved, 'status' | 'iterations' | 'kktGap' | 'negativeCurvature' | 'accuracy'> {
  readonly machine: Omit<MachineState, 'support' | 'coef'> & { readonly dual: Dual };
  readonly rows: number;
  /** True when the machine gives all its training rows the same answer. */
  readonly constant: boolean;
  /** True when nu-SVC found no margin. */
  readonly collapsed: boolean;
}

/** Keeps the support vectors and the evidence. */
export function outcomeOf(task: Task, solved: Solved, calibrated?: Calibrated): Outcome {
  const { bias, epsilon, decisions, iterations, kktGap, negativeCurvature, accuracy } = solved;
  const objectives = objectivesOf(solved);
  const { normSquared } = objectives;
  if (!Number.isFinite(bias + normSquared)) {
    throw new RangeError('the kernel values overflow; use standardize, or a smaller gamma or C');
  }
  const calibration = calibrated?.calibration;
  const boundary = calibration ? -calibration.intercept / calibration.slope : 0;
  return {
    machine: { bias, epsilon, normSquared, calibration, dual: dualOf(task, solved) },
    ...objectives,
    ...{ iterations, kktGap, negativeCurvature, accuracy },
    status: calibrated?.cutShort ? 'time-limit' : solved.status,
    rows: decisions.length,
    constant: task.sides
      ? decisions.every((value) => value > boundary === decisions[0] > boundary)
      : decisions.every((value) => Math.abs(value - decisions[0]) <= accuracy),
    collapsed: solved.divisor === Infinity,
  };
}

function dualOf({ rows }: Task, { coef, x, posed }: Solved): Dual {
  const n = rows.length;
  const support = nonZero(coef, []);
  const dual = {
    rows: new Int32Array(support.length),
    coef: new Float64Array(support.length),
    bounded: new Uint8Array(support.length),
  };
  support.forEach((at, next) => {
    const variable = x.length > n && coef[at] < 0 ? n + at : at;
    dual.rows[next] = rows[at];
    dual.coef[next] = coef[at];
    dual.bounded[next] = x[variable] >= posed.upper[variable] ? 1 : 0;
  });
  return dual;
}

function nonZero(values: Float64Array, places: number[]): number[] {
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) places.push(at);
  return places;
}

const WORST_FIRST: readonly Status[] = ['time-limit', 'iteration-limit', 'stalled'];

/** The evidence of all the machines together. */
export function summarize(outcomes: readonly Outcome[]): Omit<Report, 'warnings'> {
  let [iterations, primalObjective, dualObjective, kktGap, dualityGap] = [0, 0, 0, 0, 0];
  for (const outcome of outcomes) {
    const { primal, dual } = outcome;
    iterations += outcome.iterations;
    primalObjective += primal;
    dualObjective += dual;
    kktGap = Math.max(kktGap, outcome.kktGap);
    const size = Math.max(Math.abs(primal), Math.abs(dual));
    if (size > 0) dualityGap = Math.max(dualityGap, size < Infinity ? (primal - dual) / size : 1);
  }
  const statuses: Status[] = outcomes
    .map(({ status }) => status)
    .filter((status) => status !== 'optimal');
  const status = WORST_FIRST.find((bad) => statuses.includes(bad)) ?? statuses[0] ?? 'optimal';
  return { status, iterations, primalObjective, dualObjective, kktGap, dualityGap };
}

import type { CheckedProblem } from '@svm/qp';
import type { SignedForm } from '../problem/signed-form.js';
import { FALLER, IDEAL, RISER } from '../working-set/climb.js';
import type { WorkingSet } from '../working-set/working-set.js';
import type { ActiveSet } from './active-set.js';
import type { Run } from './descent.js';
import { describe } from './solution.js';

/** The values of the two variables of a pair. */
export type Point = readonly [number, number];

/** One pair update. */
export interface PairStep {
  /** Places in x. A variable that is in no equality moves alone, and its partner is −1. */
  readonly pair: Point;
  readonly before: Point;
  /** The two ends of the line on which the pair stays feasible. They may be infinite. */
  readonly segment: readonly [Point, Point];
  /** The optimum on that line, ignoring the bounds. */
  readonly unclipped: Point;
  readonly clipped: Point;
  /** The state after the step. */
  readonly x: Float64Array;
  readonly multipliers: Float64Array;
  readonly objective: number;
  readonly gap: number;
}

/** The step just taken, in the caller's variables. */
export function describeStep(
  problem: CheckedProblem,
  form: SignedForm,
  active: ActiveSet,
  run: Run,
  { record, slots, lower, upper, before }: WorkingSet,
): PairStep {
  active.scan();
  const state = describe(problem, form, active, run, { outcome: 'reached', error: 0 });
  const { x, multipliers, objective, kktGap: gap } = state;
  const [i, j] = [record[RISER], record[FALLER]];
  const pair = [form.origin[slots[i]], form.origin[slots[j]]] as const;
  const [scaleI = 1, scaleJ = 1] = pair.map((place) => form.scale[place]);
  const along = (step: number): Point => [
    (before[i] + step) / scaleI + 0,
    (before[j] - step) / scaleJ + 0,
  ];
  const back = Math.max(lower[i] - before[i], before[j] - upper[j]);
  const ahead = Math.min(upper[i] - before[i], before[j] - lower[j]);
  const clipped = [x[pair[0]] ?? form.beta[slots[i]], x[pair[1]] ?? form.beta[slots[j]]] as const;
  const segment = [along(back), along(ahead)] as const;
  return {
    pair,
    before: along(0),
    segment,
    unclipped: along(record[IDEAL]),
    clipped,
    x,
    multipliers,
    objective,
    gap,
  };
}

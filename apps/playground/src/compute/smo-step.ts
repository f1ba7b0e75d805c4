import { range } from '@svm/kernels';
import { svc } from '@svm/model';
import type { Solver } from '@svm/qp';
import { smo, type PairStep } from '@svm/smo';
import type { Point } from '../points/points.js';
import type { Settings } from '../state/settings.js';
import { classShapes } from './contours.js';
import { kernelOf } from './estimator.js';
import type { Mark, Picture } from './picture.js';
import { toRows } from './recipe.js';

/** One pair update, in the plane of (αᵢ, αⱼ). */
export type Update = Pick<PairStep, 'before' | 'segment' | 'unclipped' | 'clipped'>;

export interface SmoState {
  readonly picture: Picture;
  /** The ids of the two points updated. */
  readonly pair: readonly number[];
  readonly update: Update;
  /** The dual objective at the start and after each step so far. */
  readonly objectives: readonly number[];
  readonly gap: number;
  /** The steps that the whole solve takes. */
  readonly total: number;
}

/** Every step is kept, and the whole solve is repeated for each one shown. */
const MOST_POINTS = 200;

/** Runs the library's SMO on the problem that `svc` poses, and describes one of its steps. */
export function smoStep(input: {
  settings: Settings;
  points: readonly Point[];
  step: number;
}): SmoState {
  const { settings, points } = input;
  const { X, y } = toRows({ ...settings, type: 'svc' }, points);
  const classes = [...new Set(y)].sort();
  if (classes.length !== 2 || points.length > MOST_POINTS) {
    throw new RangeError(
      `Stepping needs points of two classes, and at most ${MOST_POINTS} of them.`,
    );
  }
  const kernel = kernelOf(settings);
  const steps: PairStep[] = [];
  const recorder: Solver = {
    name: 'recorded SMO',
    solve(problem, options) {
      const run = smo().steps(problem, options);
      for (let next = run.next(); ; next = run.next()) {
        if (next.done) return next.value;
        steps.push(next.value);
      }
    },
  };
  svc({ kernel, C: settings.C, solver: recorder }).fit(X, y);

  const taken = steps.slice(0, input.step);
  const { pair, x, multipliers, gap, before, segment, unclipped, clipped } = taken.at(-1)!;
  const coef = x.map((alpha, row) => (y[row] === classes[1] ? alpha : -alpha));
  const machine = {
    classes: [classes[0], classes[1]] as const,
    support: range(X.length),
    coef,
    bias: multipliers[0],
  };
  const marks = points.map(({ id }, row): [number, Mark] => {
    const role = x[row] === 0 ? 'zero' : x[row] < settings.C ? 'free' : 'bound';
    return [id, { alpha: x[row], role }];
  });
  return {
    picture: { ...classShapes({ kernel, X, machines: [machine] }), marks: new Map(marks) },
    pair: pair.map((row) => points[row].id),
    update: { before, segment, unclipped, clipped },
    objectives: [0, ...taken.map(({ objective }) => -objective)],
    gap,
    total: steps.length,
  };
}

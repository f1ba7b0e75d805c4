import type { Steps } from '@svm/kernels/runtime';
import type { Calibration } from '../fitted/probability.js';
import { seededRandom, shuffle } from '../problem/random.js';
import type { Task } from '../problem/tasks.js';
import { fitSigmoid } from './sigmoid.js';
import { solveTask, type SolveContext, type Solved } from './solve-task.js';

const FOLDS = 5;
/** A sigmoid's two parameters do not feel errors of this size in single decision values. */
const FOLD_TOLERANCE = 0.01;
/** Once each side has had this many rows held out, more folds would not move the sigmoid. */
const ENOUGH_ROWS = 1000;

/** A sigmoid for the machine, and whether the time limit cut its folds short. */
export interface Calibrated {
  readonly calibration: Calibration;
  readonly cutShort: boolean;
}

/**
 * Fits a sigmoid to cross-validated decision values. A fold is the same problem with some weights
 * set to 0, so it starts from the full solution and its held-out values come with the answer.
 */
export function* calibrate(
  context: SolveContext,
  task: Task,
  fit: { weights: Float64Array; solved: Solved; seed: number; onFold(share: number): void },
): Steps<Calibrated> {
  const { weights, solved } = fit;
  const { target } = task;
  const { folds, needed } = assignFolds(target, fit.seed);
  const loose = { ...context, tolerance: Math.max(context.tolerance, FOLD_TOLERANCE) };
  const decisions = solved.decisions.slice();
  let done = 0;
  for (; done < needed; done++) {
    const kept = weights.map((weight, at) => (folds[at] === done ? 0 : weight));
    const fold = yield* solveTask(loose, task, kept, {
      from: solved,
      onProgress: () => fit.onFold(done / needed),
    });
    if (fold.status === 'time-limit') break;
    for (let at = 0; at < folds.length; at++) {
      if (folds[at] === done) decisions[at] = fold.decisions[at];
    }
  }
  const used = weights.map((weight, at) => (done === 0 || folds[at] < done ? weight : 0));
  const calibration = fitSigmoid(
    { decisions, target, weights: used },
    { decisions: solved.decisions, target, weights },
  );
  return { calibration, cutShort: done < needed };
}

/** Stratified folds. The only row of a side is never held out, and has fold −1. */
function assignFolds(target: Float64Array, seed: number): { folds: Int8Array; needed: number } {
  const sides: number[][] = [[], []];
  target.forEach((side, at) => sides[side > 0 ? 1 : 0].push(at));
  const random = seededRandom(seed);
  const folds = new Int8Array(target.length).fill(-1);
  for (const rows of sides.filter((side) => side.length > 1)) {
    shuffle(rows, random).forEach((row, at) => (folds[row] = at % FOLDS));
  }
  const [fewer, more] = sides.map((side) => side.length).sort((a, b) => a - b);
  const needed = Math.min(FOLDS, more > 1 ? more : 0, Math.ceil((FOLDS * ENOUGH_ROWS) / fewer));
  return { folds, needed };
}

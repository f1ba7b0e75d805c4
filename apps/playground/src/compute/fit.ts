import { drain } from '@svm/kernels/runtime';
import type { Diagnosis, Model } from '@svm/model';
import { generate } from '../points/generate.js';
import { applyEdits, CLASS_NAMES, type Point } from '../points/points.js';
import { RANGES, taskOf, type Settings, type Task } from '../state/settings.js';
import { classShapes, curveShapes, noveltyShapes } from './contours.js';
import { estimatorOf } from './estimator.js';
import type { Mark, Picture } from './picture.js';
import { toRows } from './recipe.js';

/** A trained model, as the page shows it. */
export interface Fit {
  readonly task: Task;
  readonly picture: Picture;
  readonly supportVectors: number;
  readonly free: number;
  readonly trainingScore: number;
  readonly heldOutScore: number;
  /** With three classes, the narrowest among the pairs. */
  readonly margin: number;
  readonly primal: number;
  readonly dual: number;
  readonly iterations: number;
  readonly status?: string;
  readonly milliseconds: number;
  readonly warnings: readonly string[];
}

const TIME_LIMIT_MS = 10_000;

/** Fresh points from the same source, by a seed that no training set has. */
const heldOut = (settings: Settings): Point[] =>
  applyEdits(generate({ ...settings, size: 500, seed: settings.seed + RANGES.seed.max }), {});

export function fit(input: { settings: Settings; points: readonly Point[]; custom?: string }): Fit {
  const { settings, points, custom } = input;
  const task = taskOf(settings.type);
  const { X, y } = toRows(settings, points);
  if (X.length === 0 || (task === 'classes' && new Set(y).size < 2)) {
    throw new RangeError(
      `Add points${task === 'classes' ? ' of at least two classes' : ''} to train.`,
    );
  }
  const targets = task === 'novelty' ? undefined : y;
  const estimator = estimatorOf(settings, custom);
  const start = performance.now();
  const model = drain(estimator.fitSteps(X, targets, { timeLimitMs: TIME_LIMIT_MS }));
  const milliseconds = performance.now() - start;

  function scoreOn(sample: readonly Point[]): number {
    const { X, y } = toRows(settings, sample);
    return model.score(X, task === 'novelty' ? y.fill(1) : y);
  }
  const { kernel, machines, report } = model;
  const shapes = { classes: classShapes, regression: curveShapes, novelty: noveltyShapes }[task];
  const marks = marksOf(model, points, model.diagnose(X, targets));
  return {
    task,
    picture: { ...shapes({ kernel, X, machines }), marks },
    supportVectors: report.supportVectors!,
    free: [...marks.values()].filter(({ role }) => role === 'free').length,
    trainingScore: scoreOn(points),
    heldOutScore: scoreOn(heldOut(settings)),
    margin: Math.min(...machines.map(({ margin = NaN }) => margin)),
    primal: report.primalObjective!,
    dual: report.dualObjective!,
    iterations: report.iterations!,
    status: report.status,
    milliseconds,
    warnings: report.warnings,
  };
}

/** With three classes a point is in two machines, and is marked by the one that it weighs most in. */
function marksOf(model: Model, points: readonly Point[], rows: Diagnosis[]): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  for (const diagnosis of rows) {
    const { row, alpha = 0, kkt: role, slack } = diagnosis;
    const point = points[row];
    if (alpha <= (marks.get(point.id)?.alpha ?? -1)) continue;
    const slackEnd = role === 'bound' ? footOf(model, point, diagnosis) : undefined;
    marks.set(point.id, { alpha, role, slack, slackEnd });
  }
  return marks;
}

/** The nearest place on the point's own margin or tube, where that is a straight step away. */
function footOf(model: Model, { x, y, label }: Point, diagnosis: Diagnosis): Mark['slackEnd'] {
  const { machine, slack, decision } = diagnosis;
  if (taskOf(model.type) === 'regression') return [x, y + Math.sign(decision - y) * slack];
  const { weights, classes } = model.machines[machine];
  if (!weights || !classes) return undefined;
  const step =
    (CLASS_NAMES[label] === classes[1] ? slack : -slack) / (weights[0] ** 2 + weights[1] ** 2);
  return [x + step * weights[0], y + step * weights[1]];
}

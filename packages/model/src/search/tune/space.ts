// The settings that `tune` may try: a lattice around a centre that is chosen from the data.
import { gram, leaves, range, resolveKernel, selectRows } from '@svm/kernels';
import type { Data, Kernel, Params } from '@svm/kernels';
import { settingsOf } from '../../fit/settings.js';
import { standardize } from '../../fit/standardize.js';
import { rowWeights } from '../../problem/targets.js';
import { gather, tasksOf } from '../../problem/tasks.js';
import type { Study } from '../study.js';
import { ownNames } from '../trials/candidate.js';

/** One parameter's values, by steps from its centre. */
interface Axis {
  readonly name: string;
  value(step: number): number;
  /** The steps of the first survey, and the furthest that may follow. */
  readonly survey: readonly number[];
  readonly limits: readonly [number, number];
}

export interface Space {
  readonly axes: readonly Axis[];
  /** What all its points have in common. */
  readonly params: Params;
}

export interface Point {
  readonly space: Space;
  readonly steps: readonly number[];
}

const SAMPLE_ROWS = 48;

/** Three digits keep a setting easy to read and to type back. */
const rounded = (value: number): number => Number(value.toPrecision(3));

function geometric(centre: number, factor: number): Axis['value'] {
  return (step) => rounded(centre * factor ** step);
}

/** The built-in part of the kernel that has a gamma. */
function partWithGamma(kernel: Kernel<unknown>): Kernel<unknown> | undefined {
  return leaves(kernel).find(({ kind, params }) => kind === 'builtin' && 'gamma' in params);
}

/** The parameters that `tune` can search for this estimator, and those of them that were given. */
export function tunable({ estimator }: Study): { names: string[]; given: string[] } {
  const { options } = estimator;
  const own = ownNames(estimator);
  const parts = leaves(options.kernel).filter(({ params }) => 'gamma' in params);
  const hasGamma = parts.length > 0 && parts.every(({ kind }) => kind === 'builtin');
  const isGiven = (name: string): boolean =>
    name === 'gamma'
      ? parts.some(({ params }) => (params as Params).gamma !== undefined)
      : Object.hasOwn(options, name);
  const names = hasGamma ? [...own, 'gamma'] : own;
  return { names, given: names.filter(isGiven) };
}

/** `scaled` overrides the estimator's `standardize`. */
export function spaceOf(study: Study, names: readonly string[], scaled?: boolean): Space {
  const { estimator, targets } = study;
  const { type, reduction, options } = estimator;
  const { sampleWeight } = targets;
  let data = study.dataFor(options.kernel);
  if (scaled ?? options.standardize)
    data = standardize(type, options.kernel, data, sampleWeight).data;
  const kernel = resolveKernel(options.kernel, data, sampleWeight);
  const { params } = settingsOf(reduction, options, targets);

  const makers: Record<string, () => Omit<Axis, 'name'>> = {
    C: () => ({
      value: geometric(costCentre(study, params.C!, kernel, data), 4),
      survey: [-1, 0, 1, 2, 3],
      limits: [-5, 7],
    }),
    epsilon: () => ({
      value: geometric(
        params.epsilon || settingsOf(reduction, { kernel }, targets).params.epsilon!,
        4,
      ),
      survey: [0],
      limits: [-3, 1.5],
    }),
    nu: () => nuAxis(study),
    gamma: () => gammaAxis(partWithGamma(kernel)!),
  };
  return {
    axes: names.map((name) => ({ name, ...makers[name]() })),
    params: scaled === undefined ? {} : { standardize: scaled },
  };
}

/** C is weighed against the spread of the rows in the kernel's space, which is about 1 for RBF. */
function costCentre(
  { estimator, targets }: Study,
  C: number,
  kernel: Kernel<unknown>,
  data: Data<unknown>,
): number {
  if (estimator.options.C !== undefined && C < Infinity) return C;
  const rows = range(data.rows).filter((row) => targets.sampleWeight[row] > 0);
  const size = Math.min(SAMPLE_ROWS, rows.length);
  const sample = range(size).map((at) => rows[Math.floor((at * rows.length) / size)]);
  const { value } = gram(kernel, selectRows(data, sample));
  let spread = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) spread += (value(i, i) + value(j, j) - 2 * value(i, j)) / size ** 2;
  }
  // Weights multiply C, so their size must not move the search.
  const weight = rows.reduce((sum, row) => sum + targets.sampleWeight[row], 0) / rows.length;
  const unit = spread > 0 && spread < Infinity ? spread * weight : weight;
  return (C < Infinity ? C : 1) / 2 ** Math.round(Math.log2(unit));
}

function gammaAxis({ name, params }: Kernel<unknown>): Omit<Axis, 'name'> {
  const centre = (params as Params).gamma as number;
  // A power or a tanh of the dot product changes much faster with gamma than a distance kernel.
  if (name === 'polynomial' || name === 'sigmoid') {
    return { value: geometric(centre, 2), survey: [-2, -1, 0], limits: [-6, 2] };
  }
  return { value: geometric(centre, 4), survey: [-2, -1, 0, 1, 2], limits: [-6, 6] };
}

/** Steps in the odds of nu, as a share of the largest that the classes allow. */
function nuAxis({ estimator, targets }: Study): Omit<Axis, 'name'> {
  const { reduction, options } = estimator;
  let largest = 1;
  if (reduction.largestNu) {
    const weights = rowWeights(targets, options.classWeight);
    const tasks = tasksOf(targets, weights, options.multiclass);
    for (let at = 0; at < tasks.count; at++) {
      const task = tasks.at(at);
      largest = Math.min(largest, reduction.largestNu(task, gather(weights, task.rows)));
    }
  }
  return {
    value: (step) => rounded(largest / (1 + 2 ** -step)),
    survey: estimator.type === 'nu-svr' ? [0] : [-3, -2, -1, 0, 1],
    limits: [-7, 3],
  };
}

export function paramsAt({ space, steps }: Point): Params {
  const values = space.axes.map((axis, at) => [axis.name, axis.value(steps[at])] as const);
  return { ...Object.fromEntries(values), ...space.params };
}

/** The coarse grid that a search begins with, from the centre outwards. */
export function survey(space: Space): Point[] {
  const all = space.axes.reduce<number[][]>(
    (points, axis) => points.flatMap((steps) => axis.survey.map((step) => [...steps, step])),
    [[]],
  );
  const distance = (steps: number[]): number => Math.hypot(...steps);
  return all.sort((a, b) => distance(a) - distance(b)).map((steps) => ({ space, steps }));
}

/** The points a stride away along each axis, and along the ridge where C rises as gamma falls. */
export function neighbours({ space, steps }: Point, stride: number): Point[] {
  const { axes } = space;
  const directions = axes.map((_, moved) => axes.map((_, at) => Number(at === moved)));
  const ridge = axes.map(({ name }) => (name === 'C' ? 1 : name === 'gamma' ? -1 : 0));
  if (ridge.includes(1) && ridge.includes(-1)) directions.push(ridge);
  return directions
    .flatMap((direction) =>
      [-stride, stride].map((length) => steps.map((step, at) => step + length * direction[at])),
    )
    .filter((near) =>
      axes.every(({ limits }, at) => near[at] >= limits[0] && near[at] <= limits[1]),
    )
    .map((near) => ({ space, steps: near }));
}

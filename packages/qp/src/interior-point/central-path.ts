import { addScaled, clamp, combine, dot, maxAbs, plus, scaled } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { watchDivergence } from '../descent/curvature.js';
import { gapOf, gradientAt, objectiveAt, type Search } from '../frame/search.js';
import { clampToBox, tangentCone } from '../polytope/polytope.js';
import { restore } from '../polytope/project.js';
import type { NewtonSystem } from './newton-system.js';

const MAX_ITERATIONS = 100;
/** The path ends when slack · dual, relative to the scales of x and the gradient, is this small. */
const COMPLEMENTARITY = 1e-14;
const STEP_BACK = 0.995;

/** The finite bound sign · (x[variable] − value) ≥ 0. */
interface Bound {
  readonly variable: number;
  readonly sign: number;
  readonly value: number;
}

/** A primal-dual point, or a step between two. Slacks and duals have one entry for each bound. */
interface Point {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly slack: Float64Array;
  readonly dual: Float64Array;
}

/**
 * Mehrotra's predictor-corrector method, under the orthonormal equalities `rows`. It leaves in the
 * search a feasible point that lies exactly on the bounds which the path was closing in on.
 */
export function* followCentralPath(
  search: Search,
  rows: Float64Array[],
  system: NewtonSystem,
): Work<'ended' | 'unbounded'> {
  const { problem } = search;
  const bounds = finiteBounds(search);
  const targets = Float64Array.from(rows, (row) => dot(row, search.x));
  const point = startingPoint(search, bounds, rows.length);
  const { x, y, slack, dual } = point;
  const diverged = watchDivergence(search);
  const startValue = objectiveAt(problem, search.x, gradientAt(problem, search.x));
  const scale = { x: 1e-6 * maxAbs(x), gradient: 0 };
  const floor = { x: scale.x, gradient: 1e-6 * maxAbs(dual) };
  // The residuals are linear, so they shrink by the same share as each step covers.
  let residualShare = 1;

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const gradient = gradientAt(problem, x);
    const descent = scaled(-1, plus(gradient, 1, combine(rows, y, x.length)));
    const shortfall = targets.map((target, k) => target - dot(rows[k], x));
    const mu = dot(slack, dual) / (bounds.length || 1);
    scale.x = Math.max(floor.x, maxAbs(x));
    scale.gradient = Math.max(floor.gradient, maxAbs(problem.p), maxAbs(gradient));
    search.objective = objectiveAt(problem, x, gradient);
    const snapped = snap(search, bounds, point, scale.x / scale.gradient);
    search.gap = gapOf(problem, clampToBox(tangentCone(problem, snapped), descent));
    if (residualShare < 1e-10 && search.objective < startValue) search.x = clampToBox(problem, x);
    yield;
    if (yield* diverged(x)) return 'unbounded';
    if (residualShare < 1e-10 && mu <= COMPLEMENTARITY * scale.x * scale.gradient) break;

    const barrier = new Float64Array(x.length);
    bounds.forEach(({ variable }, j) => (barrier[variable] += dual[j] / slack[j]));
    if (!(yield* system.factor(barrier))) break;
    /** Newton's step towards slackⱼ · dualⱼ = goalⱼ. */
    function* stepTowards(goal: Float64Array): Work<Point> {
      const r = descent.slice();
      bounds.forEach(({ variable, sign }, j) => (r[variable] += (sign * goal[j]) / slack[j]));
      const { dx, dy } = yield* system.solve(r, shortfall);
      const dSlack = Float64Array.from(bounds, ({ variable, sign }) => sign * dx[variable]);
      const dDual = dual.map((value, j) => (goal[j] - value * dSlack[j]) / slack[j] - value);
      return { x: dx, y: dy, slack: dSlack, dual: dDual };
    }

    const affine = yield* stepTowards(new Float64Array(bounds.length));
    const reach = Math.min(1, room(point, affine));
    const reached = dot(plus(slack, reach, affine.slack), plus(dual, reach, affine.dual));
    const centring = mu * Math.min(1, reached / dot(slack, dual)) ** 3;
    // The second-order term misleads when little of the affine step can be taken.
    const trust = reach < 0.1 ? reach : 1;
    const step = yield* stepTowards(
      affine.slack.map((value, j) => centring - trust * value * affine.dual[j]),
    );
    const length = Math.min(1, STEP_BACK * room(point, step));
    if (!(length > 1e-12 && maxAbs(step.x) < 1e100 && maxAbs(step.dual) < 1e100)) break;
    for (const part of ['x', 'y', 'slack', 'dual'] as const) {
      addScaled(point[part], length, step[part]);
    }
    residualShare *= 1 - length;
    search.iterations++;
  }

  const end = yield* restore(problem, snap(search, bounds, point, scale.x / scale.gradient));
  const endValue = objectiveAt(problem, end.x, gradientAt(problem, end.x));
  if (end.outcome === 'found' && endValue < startValue) search.x = end.x;
  return 'ended';
}

function finiteBounds({ problem: { lower, upper } }: Search): Bound[] {
  return [
    ...Array.from(lower, (value, variable) => ({ variable, sign: 1, value })),
    ...Array.from(upper, (value, variable) => ({ variable, sign: -1, value })),
  ].filter(({ value }) => Number.isFinite(value));
}

/** Pushes the search's point inside its bounds, and gives every bound the same slack · dual. */
function startingPoint(search: Search, bounds: Bound[], equalities: number): Point {
  const { problem } = search;
  const { lower, upper, p } = problem;
  const depth = Math.max(maxAbs(p), maxAbs(search.x)) || 1;
  const margins = lower.map((bound, i) => Math.min(depth, (upper[i] - bound) / 2));
  const x = search.x.map((value, i) => clamp(value, lower[i] + margins[i], upper[i] - margins[i]));
  const slack = Float64Array.from(bounds, ({ variable, sign, value }) =>
    Math.max(margins[variable], sign * (x[variable] - value)),
  );
  const mu = (maxAbs(gradientAt(problem, x)) + maxAbs(p) || 1) * maxAbs(margins);
  return { x, y: new Float64Array(equalities), slack, dual: slack.map((value) => mu / value) };
}

/** How much of a step keeps every slack and dual positive. */
function room(point: Point, step: Point): number {
  let length = Infinity;
  for (const part of ['slack', 'dual'] as const) {
    step[part].forEach((change, j) => {
      if (change < 0) length = Math.min(length, -point[part][j] / change);
    });
  }
  return length;
}

/**
 * Puts each variable on a bound whose slack is small beside its dual. Where both tend to zero it
 * favours the bound, since the active-set method frees a variable that should not be there.
 */
function snap({ problem }: Search, bounds: Bound[], point: Point, unit: number): Float64Array {
  const x = clampToBox(problem, point.x);
  const nearest = new Float64Array(x.length).fill(Infinity);
  bounds.forEach(({ variable, value }, j) => {
    const slack = point.slack[j];
    if (slack > 100 * unit * point.dual[j] || slack > nearest[variable]) return;
    nearest[variable] = slack;
    x[variable] = value;
  });
  return x;
}

import { addScaled, clamp, combine, dot, maxAbs, plus, scaled } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { gapOf, gradientAt, objectiveAt, type Search } from '../frame/search.js';
import { clampToBox } from '../polytope/polytope.js';
import type { NewtonSystem } from './newton-system.js';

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

/** An iterate of Mehrotra's predictor-corrector method. */
export class CentralPath {
  private readonly bounds: Bound[];
  private readonly point: Point;
  private readonly targets: Float64Array;
  /** The least scales of x and the gradient, for an optimum at which either is zero. */
  private readonly floor: { x: number; gradient: number };
  private gradient: Float64Array;
  /** The residuals are linear, so each step removes its own share of the starting error. */
  private startingError: number;

  /** Starts from the search's point, pushed `depth` inside its bounds, and perfectly centred. */
  constructor(
    private readonly search: Search,
    private readonly system: NewtonSystem,
    depth: number,
  ) {
    const { problem } = search;
    const { lower, upper, p } = problem;
    this.bounds = [
      ...Array.from(lower, (value, variable) => ({
        variable,
        sign: 1,
        value,
      })),
      ...Array.from(upper, (value, variable) => ({
        variable,
        sign: -1,
        value,
      })),
    ].filter(({ value }) => Number.isFinite(value));
    this.targets = Float64Array.from(system.rows, (row) => dot(row, search.x));

    const margins = lower.map((bound, i) => Math.min(depth, (upper[i] - bound) / 2));
    const x = search.x.map((at, i) => clamp(at, lower[i] + margins[i], upper[i] - margins[i]));
    const slack = Float64Array.from(this.bounds, ({ variable, sign, value }) =>
      Math.max(margins[variable], sign * (x[variable] - value)),
    );
    this.gradient = gradientAt(problem, x);
    const force = maxAbs(this.gradient) + maxAbs(p) || 1;
    this.startingError = maxAbs(margins);
    const dual = slack.map((value) => (force * this.startingError) / value);
    this.point = { x, y: new Float64Array(system.rows.length), slack, dual };
    this.floor = { x: 1e-8 * this.startingError, gradient: maxAbs(p) || 1e-8 * force };
  }

  get x(): Float64Array {
    return this.point.x;
  }

  /** Whether x meets the equalities, to rounding. */
  get feasible(): boolean {
    return this.startingError <= 1e-11 * this.scales().x;
  }

  /** The objective, less what x gains by missing the equalities. */
  get lagrangian(): number {
    const objective = objectiveAt(this.search.problem, this.x, this.gradient);
    return objective - dot(this.point.y, this.shortfall());
  }

  get converged(): boolean {
    const { x, gradient } = this.scales();
    return this.feasible && this.complementarity() <= COMPLEMENTARITY * x * gradient;
  }

  /** Takes one step, and returns its share of the full Newton step: 0 if none is possible. */
  *advance(): Work<number> {
    const { search, point, bounds } = this;
    const { x, slack, dual } = point;
    const barrier = new Float64Array(x.length);
    bounds.forEach(({ variable }, j) => (barrier[variable] += dual[j] / slack[j]));
    // A variable with no bounds is damped as if it had distant ones, or it could drift anywhere.
    const damping = (1e-2 * this.complementarity()) / this.scales().x ** 2;
    if (!(yield* this.system.factor(barrier.map((value) => value || damping)))) return 0;

    const affine = yield* this.stepTowards(new Float64Array(bounds.length));
    const reach = Math.min(1, room(point, affine));
    const reached = dot(plus(slack, reach, affine.slack), plus(dual, reach, affine.dual));
    const centring = this.complementarity() * Math.min(1, reached / dot(slack, dual)) ** 3;
    // The second-order term misleads when little of the affine step can be taken.
    const trust = reach < 0.1 ? reach : 1;
    const step = yield* this.stepTowards(
      affine.slack.map((value, j) => centring - trust * value * affine.dual[j]),
    );
    const length = Math.min(1, STEP_BACK * room(point, step));
    if (!(length > 1e-12 && maxAbs(step.x) < 1e100 && maxAbs(step.dual) < 1e100)) return 0;
    for (const part of ['x', 'y', 'slack', 'dual'] as const) {
      addScaled(point[part], length, step[part]);
    }
    this.startingError *= 1 - length;

    const { problem } = search;
    this.gradient = gradientAt(problem, x);
    search.iterations++;
    search.objective = objectiveAt(problem, x, this.gradient);
    search.gap = gapOf(problem, plus(clampToBox(problem, plus(x, 1, this.descent())), -1, x));
    return length;
  }

  /**
   * Puts each variable on a bound whose slack is small beside its dual. Where both tend to zero it
   * favours the bound, since the active-set method frees a variable that should not be there.
   */
  snap(): Float64Array {
    const { slack, dual } = this.point;
    const scales = this.scales();
    const x = clampToBox(this.search.problem, this.x);
    const nearest = new Float64Array(x.length).fill(Infinity);
    this.bounds.forEach(({ variable, value }, j) => {
      const active = slack[j] / scales.x <= (100 * dual[j]) / scales.gradient;
      if (!active || slack[j] > nearest[variable]) return;
      nearest[variable] = slack[j];
      x[variable] = value;
    });
    return x;
  }

  /** Newton's step towards slackⱼ · dualⱼ = goalⱼ. */
  private *stepTowards(goal: Float64Array): Work<Point> {
    const { bounds, system } = this;
    const { slack, dual } = this.point;
    const force = this.descent();
    bounds.forEach(({ variable, sign }, j) => (force[variable] += (sign * goal[j]) / slack[j]));
    const { dx, dy } = yield* system.solve(force, this.shortfall());
    const dSlack = slack.map((_, j) => bounds[j].sign * dx[bounds[j].variable]);
    const dDual = dual.map((value, j) => (goal[j] - value * dSlack[j]) / slack[j] - value);
    return { x: dx, y: dy, slack: dSlack, dual: dDual };
  }

  /** −(Qx + p + Aᵀy). */
  private descent(): Float64Array {
    const pull = combine(this.system.rows, this.point.y, this.x.length);
    return scaled(-1, plus(this.gradient, 1, pull));
  }

  private shortfall(): Float64Array {
    return this.targets.map((target, k) => target - dot(this.system.rows[k], this.x));
  }

  private complementarity(): number {
    return dot(this.point.slack, this.point.dual) / (this.bounds.length || 1);
  }

  private scales(): { x: number; gradient: number } {
    return {
      x: Math.max(this.floor.x, maxAbs(this.x)),
      gradient: Math.max(this.floor.gradient, maxAbs(this.gradient)),
    };
  }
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

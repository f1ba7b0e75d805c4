import { addScaled, clamp, combine, dot, dropRounding, maxAbs, scaled } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { gapOf, gradientAt, type Search } from '../frame/search.js';
import { clampToBox, freeVariables, tangentCone, type Polytope } from '../polytope/polytope.js';
import { project, restore } from '../polytope/project.js';
import { removeRowSpace, rowBasis, type RowBasis } from '../polytope/row-basis.js';
import { ConjugateDirections, type Direction } from './conjugate-directions.js';
import { isEndlessDescent, shapeAlong } from './curvature.js';

/** Bounds are released once the face holds less than this share of the squared steepest descent. */
const FACE_SHARE = 1e-6;
/** How many variables leave their bounds at a time. */
const RELEASED = 4;

/** A feasible point that moves by conjugate gradients within a face of the polytope. */
export class FaceWalk {
  x: Float64Array;
  /** Updated step by step, so it gathers rounding until the next `refresh`. */
  gradient: Float64Array;
  readonly directions: ConjugateDirections;
  private readonly free: Uint8Array;
  private basis: RowBasis | undefined;

  constructor(
    private readonly search: Search,
    capacity: number,
  ) {
    this.x = search.x.slice();
    this.gradient = new Float64Array(this.x.length);
    this.directions = new ConjugateDirections(capacity);
    this.free = new Uint8Array(this.x.length);
  }

  /** Restores the equalities and recomputes the gradient. */
  *refresh(): Work<void> {
    const { problem } = this.search;
    this.x = (yield* restore(problem, this.x)).x;
    this.gradient = gradientAt(problem, this.x);
    const free = freeVariables(problem, this.x);
    for (let i = 0; i < free.length; i++) if (this.free[i] && !free[i]) this.hold(i);
    this.free.set(free);
    this.basis = undefined;
  }

  /**
   * The steepest descent on the face or, once little of that is left, on a wider face. Returns
   * nothing if the KKT gap is within `goal`.
   */
  *chooseDescent(goal: number): Work<Float64Array | undefined> {
    const { search, free, x } = this;
    const { problem } = search;
    const { vectors, recipes } = (this.basis ??= yield* rowBasis(problem.rows, free));
    const overlaps = vectors.map((vector) => dot(vector, this.gradient));
    const descent = combine(
      problem.rows,
      combine(recipes, overlaps, problem.rows.length),
      x.length,
    );
    addScaled(descent, -1, this.gradient);
    const onFace = descent.slice();
    for (let i = 0; i < x.length; i++) onFace[i] *= free[i];
    removeRowSpace(this.basis, onFace);

    // The face's multipliers give a cheap bound on the steepest descent, and it often suffices.
    const cone = tangentCone(problem, x);
    let steepest = clampToBox(cone, descent);
    const staysOnFace = (): boolean =>
      dot(onFace, onFace) > FACE_SHARE * dot(steepest, steepest) &&
      gapOf(problem, onFace) > goal / 4;
    if (!staysOnFace()) steepest = (yield* project(cone, descent)).x;
    search.gap = gapOf(problem, steepest);
    if (search.gap <= goal) return undefined;
    if (staysOnFace()) return onFace;

    steepest = yield* this.releaseFew(cone, steepest, descent);
    dropRounding(steepest, 1e-12);
    for (let i = 0; i < x.length; i++) if (steepest[i] !== 0) free[i] = 1;
    this.basis = undefined;
    return steepest;
  }

  /** Minimises along the part of `descent` that is conjugate to the earlier directions. */
  *advance(descent: Float64Array): Work<'moved' | 'stuck' | 'unbounded'> {
    const { search, directions } = this;
    const vector = scaled(1 / maxAbs(descent), descent);
    directions.conjugate(vector);
    removeRowSpace((this.basis ??= yield* rowBasis(search.problem.rows, this.free)), vector);
    dropRounding(vector, 1e-14);
    const slope = dot(vector, descent);
    if (!(slope > 0)) return 'stuck';
    const direction = { vector, product: search.problem.multiply(vector) };
    yield;

    const curvature = dot(vector, direction.product);
    const convex = shapeAlong(search, vector, curvature) === 'convex';
    if (convex) directions.add(direction, curvature);
    else if (yield* isEndlessDescent(search, vector, this.x)) return 'unbounded';
    const room = this.room(vector);
    if (!convex && room === Infinity) return 'stuck';
    const length = curvature > 0 ? slope / curvature : Infinity;
    if (this.move(direction, Math.min(length, room))) yield* this.settle();
    return 'moved';
  }

  /** Moves to the minimum over the stored directions, holding each variable that meets a bound. */
  *settle(): Work<void> {
    while (this.directions.count > 0) {
      const step = this.directions.newtonStep(this.gradient);
      dropRounding(step.vector, 1e-14);
      if (!this.move(step, Math.min(1, this.room(step.vector)))) return;
      yield;
    }
  }

  /** Keeps the weaker violators on their bounds: most would only have to be walked back. */
  private *releaseFew(
    cone: Polytope,
    steepest: Float64Array,
    descent: Float64Array,
  ): Work<Float64Array> {
    const { free } = this;
    const strengths = steepest.map((value, i) => (free[i] ? 0 : Math.abs(value))).sort();
    const cutoff = strengths.at(-RELEASED) ?? 0;
    if (cutoff === 0) return steepest;
    const narrow = (bound: number, i: number): number =>
      free[i] || Math.abs(steepest[i]) >= cutoff ? bound : 0;
    const narrowed = { ...cone, lower: cone.lower.map(narrow), upper: cone.upper.map(narrow) };
    const { outcome, x } = yield* project(narrowed, descent);
    return outcome === 'found' && maxAbs(x) > 0.1 * maxAbs(steepest) ? x : steepest;
  }

  /** How far x can go along a direction. */
  private room(vector: Float64Array): number {
    const { lower, upper } = this.search.problem;
    let room = Infinity;
    for (let i = 0; i < vector.length; i++) {
      if (vector[i] === 0) continue;
      room = Math.min(room, ((vector[i] > 0 ? upper[i] : lower[i]) - this.x[i]) / vector[i]);
    }
    return room;
  }

  /** Takes a step, and says whether a variable met a bound. */
  private move({ vector, product }: Direction, length: number): boolean {
    const { lower, upper } = this.search.problem;
    const { x } = this;
    addScaled(this.gradient, length, product);
    let blocked = false;
    for (let i = 0; i < x.length; i++) {
      if (vector[i] === 0) continue;
      const bound = vector[i] > 0 ? upper[i] : lower[i];
      if ((bound - x[i]) / vector[i] > length * (1 + 1e-14)) {
        x[i] = clamp(x[i] + length * vector[i], lower[i], upper[i]);
      } else {
        x[i] = bound;
        this.hold(i);
        blocked = true;
      }
    }
    return blocked;
  }

  private hold(variable: number): void {
    this.free[variable] = 0;
    this.directions.hold(variable);
    this.basis = undefined;
  }
}

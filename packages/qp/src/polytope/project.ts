import { addScaled, clamp, combine, dot, maxAbs } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import { clampToBox, faceOf, type Polytope } from './polytope.js';
import { rowBasis, type RowBasis } from './row-basis.js';

/** Residuals, as shares of an equality's terms: the one to reach, and the most that is rounding. */
const EXACT = 2e-15;
const ROUNDING = 1e-11;

export interface Projection {
  /** `empty` is proved by a combination of the equalities that no point of the box meets. */
  readonly outcome: 'found' | 'empty' | 'stalled';
  /** Equal to point − Σ λₖ rowsₖ, clamped to the box. */
  readonly x: Float64Array;
  readonly multipliers: Float64Array;
}

/**
 * The nearest point of a polytope. The dual is a concave, piecewise quadratic function of the
 * multipliers, whose gradient is the equalities' residual; Newton's method maximises it.
 */
export function* project(polytope: Polytope, point: Float64Array): Work<Projection> {
  const { lower, upper, rows } = polytope;
  const shifted = point.slice();
  const multipliers = new Float64Array(rows.length);
  const magnitudes = new Float64Array(rows.length);
  const free = new Uint8Array(point.length);
  let previous = Infinity;
  for (let step = 0; ; step++) {
    const x = clampToBox(polytope, shifted);
    const { residuals, error } = measure(polytope, x, magnitudes);
    const settled = error <= EXACT || (error <= ROUNDING && error > previous / 2);
    if (settled) return { outcome: 'found', x, multipliers };
    if (step > 100 + 20 * rows.length) return { outcome: 'stalled', x, multipliers };
    previous = error;

    for (let i = 0; i < x.length; i++) free[i] = Number(x[i] === shifted[i] && lower[i] < upper[i]);
    const basis = yield* rowBasis(rows, free);
    for (const weights of basis.dependencies) shareRounding(weights, magnitudes);
    const { ascent, flat } = chooseAscent(basis, residuals, magnitudes);
    const shift = combineRows(rows, ascent);
    if (flat) for (let i = 0; i < x.length; i++) if (free[i]) shift[i] = 0;
    const { length, slopeLeft } = searchLine(polytope, shifted, shift, dot(ascent, residuals));
    addScaled(shifted, -length, shift);
    addScaled(multipliers, length, ascent);
    if (slopeLeft > 0) {
      measure(polytope, clampToBox(polytope, shifted), magnitudes);
      const rounding = ROUNDING * dot(ascent.map(Math.abs), magnitudes);
      if (slopeLeft > rounding) return { outcome: 'empty', x, multipliers };
    }
    yield;
  }
}

/** Restores the equalities, keeping the bounds that x is on if that is possible. */
export function* restore(polytope: Polytope, x: Float64Array): Work<Projection> {
  const onFace = yield* project(faceOf(polytope, x), x);
  return onFace.outcome === 'found' ? onFace : yield* project(polytope, x);
}

/** The residuals at x. `magnitudes` keeps the largest sum of terms that each equality has had. */
function measure(
  { rows, targets }: Polytope,
  x: Float64Array,
  magnitudes: Float64Array,
): { residuals: Float64Array; error: number } {
  const residuals = targets.map((target, k) => {
    const row = rows[k];
    let residual = -target;
    let magnitude = Math.abs(target);
    for (let i = 0; i < x.length; i++) {
      residual += row[i] * x[i];
      magnitude += Math.abs(row[i] * x[i]);
    }
    magnitudes[k] = Math.max(magnitudes[k], magnitude);
    return residual;
  });
  // An equality whose terms are all but zero cannot be met more closely than the others allow.
  const floor = 1e-8 * maxAbs(magnitudes);
  const shares = residuals.map((value, k) => value && value / Math.max(magnitudes[k], floor));
  return { residuals, error: maxAbs(shares) };
}

/** Equalities that depend on each other inherit each other's rounding, even if their terms are 0. */
function shareRounding(weights: Float64Array, magnitudes: Float64Array): void {
  const shared = 1e-2 * maxAbs(magnitudes.filter((_, k) => weights[k] !== 0));
  weights.forEach((weight, k) => {
    if (weight !== 0) magnitudes[k] = Math.max(magnitudes[k], shared);
  });
}

/** Newton's step; or, if the free variables cannot cancel the residual, a step that frees more. */
function chooseAscent(
  { recipes, dependencies }: RowBasis,
  residuals: Float64Array,
  magnitudes: Float64Array,
): { ascent: Float64Array; flat: boolean } {
  const unmet = dependencies.filter(
    (weights) =>
      Math.abs(dot(weights, residuals)) > 0.1 * ROUNDING * dot(weights.map(Math.abs), magnitudes),
  );
  const flat = unmet.length > 0;
  const directions = flat ? unmet : recipes;
  const slopes = directions.map((weights) => dot(weights, residuals));
  return { ascent: combine(directions, slopes, residuals.length), flat };
}

/** Σ weightsₖ rowsₖ, with zero where the terms cancel to rounding. */
function combineRows(rows: readonly Float64Array[], weights: Float64Array): Float64Array {
  const sum = combine(rows, weights, rows[0].length);
  if (rows.length === 1) return sum;
  const negligible = 1e-14 * maxAbs(weights);
  return sum.map((value, i) => {
    let column = 0;
    for (const row of rows) column += Math.abs(row[i]);
    return Math.abs(value) > negligible * column ? value : 0;
  });
}

/**
 * Where the dual's slope, which starts at `slope`, reaches zero as `point` moves along −shift.
 * If it never does, the last bend and the slope that is left there.
 */
function searchLine(
  { lower, upper }: Polytope,
  point: Float64Array,
  shift: Float64Array,
  slope: number,
): { length: number; slopeLeft: number } {
  // Each variable lowers the slope at the rate shift² while it is between its bounds.
  const enters = new Float64Array(point.length);
  const leaves = new Float64Array(point.length);
  for (let i = 0; i < point.length; i++) {
    if (shift[i] === 0) continue;
    const toLower = (point[i] - lower[i]) / shift[i];
    const toUpper = (point[i] - upper[i]) / shift[i];
    enters[i] = Math.max(0, Math.min(toLower, toUpper));
    leaves[i] = Math.max(0, toLower, toUpper);
  }

  // Newton's method from piece to piece, within a bracket that loses a piece at each step.
  let low = 0;
  let high = Infinity;
  for (let length = 0; ;) {
    let left = slope;
    let rate = 0;
    let start = 0;
    let end = Infinity;
    for (let i = 0; i < point.length; i++) {
      const enter = enters[i];
      const leave = leaves[i];
      if (enter === leave) continue;
      const weight = shift[i] * shift[i];
      left -= weight * (clamp(length, enter, leave) - enter);
      if (length < enter) end = Math.min(end, enter);
      else if (length >= leave) start = Math.max(start, leave);
      else {
        rate += weight;
        start = Math.max(start, enter);
        end = Math.min(end, leave);
      }
    }
    const level = rate === 0 && Math.abs(left) <= 1e-14 * slope;
    if (level || (rate === 0 && left > 0 && end === Infinity)) {
      return { length: start, slopeLeft: level ? 0 : left };
    }
    const root = length + left / rate;
    if (!(root < start || root > end)) return { length: root, slopeLeft: 0 };
    if (root > end) low = end;
    else high = start;
    if (low >= high) return { length: low, slopeLeft: 0 };
    const middle = low + (high - low) / 2;
    length = root > low && root < high ? root : middle < high ? middle : low;
  }
}

import { addScaled, dot, maxAbs, plus, scaled } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';
import type { CheckedProblem } from '../check-problem.js';
import { clampToBox, tangentCone, type Polytope } from '../polytope/polytope.js';
import { project } from '../polytope/project.js';
import type { Solution, Status } from '../solver.js';
import type { Search } from './search.js';

/** Measures the search's point on the caller's own problem, which has the last word on `optimal`. */
export function* conclude(problem: CheckedProblem, search: Search, status: Status): Work<Solution> {
  const { size, Q, p, lower, upper, equalities } = problem;
  const x = search.problem.expand(search.x);
  const product = new Float64Array(size);
  Q.multiply(x, product);
  const gradient = plus(product, 1, p);
  yield;

  const rows = equalities.map(({ a }) => a);
  const cone = tangentCone({ lower, upper, rows, targets: new Float64Array(0) }, x);
  const descentAt = (multipliers: Float64Array): Float64Array => {
    const descent = scaled(-1, gradient);
    rows.forEach((row, k) => addScaled(descent, -multipliers[k], row));
    return descent;
  };
  const reduced = search.problem;
  const fit = yield* project(
    tangentCone(reduced, search.x),
    reduced.shrink(gradient).map((value, i) => -value * reduced.scales[i] ** 2),
  );
  const multipliers = fit.multipliers.map((value, k) => value / reduced.rowNorms[k]);
  centre(cone, descentAt(multipliers), multipliers);
  const kktGap = 2 * maxAbs(clampToBox(cone, descentAt(multipliers)));

  const magnitudes = x.map(Math.abs);
  const feasible = equalities.every(
    ({ a, b }) =>
      Math.abs(dot(a, x) - b) <= 1e-10 * (1 + Math.abs(b) + dot(a.map(Math.abs), magnitudes)),
  );
  const confirmed = feasible && kktGap <= search.tolerance;
  const gaveUp = status === 'optimal' ? 'stalled' : status;
  return {
    x,
    status: confirmed && status !== 'unbounded' && status !== 'time-limit' ? 'optimal' : gaveUp,
    objective: dot(x, product) / 2 + dot(x, p),
    kktGap,
    iterations: search.iterations,
    multipliers,
    negativeCurvature: search.negativeCurvature,
  };
}

/**
 * An equality with no free variable has a whole interval of multipliers. Takes its middle, as
 * LIBSVM does for the bias, or its one finite end.
 */
function centre(cone: Polytope, descent: Float64Array, multipliers: Float64Array): void {
  cone.rows.forEach((row, k) => {
    let least = -Infinity;
    let most = Infinity;
    for (let i = 0; i < row.length; i++) {
      const rises = cone.upper[i] > 0;
      const falls = cone.lower[i] < 0;
      if (row[i] === 0 || !(rises || falls)) continue;
      if (rises && falls) return;
      if (rises === row[i] > 0) least = Math.max(least, descent[i] / row[i]);
      else most = Math.min(most, descent[i] / row[i]);
    }
    const ends = [least, most].filter(Number.isFinite);
    if (ends.length === 0 || least > most) return;
    const change = (ends[0] + ends.at(-1)!) / 2;
    multipliers[k] += change;
    addScaled(descent, -change, row);
  });
}

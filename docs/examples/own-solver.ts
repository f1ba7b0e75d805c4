// Trains with a solver of one's own: SMO at its plainest, on the pair that most violates optimality.
import assert from 'node:assert/strict';
import { svc } from '@svm/model';
import { certify, checkProblem, type Solver } from '@svm/qp';

/** For the problem that `svc` poses: one equality Σ yᵢ xᵢ = 0 with yᵢ = ±1, and x = 0 feasible. */
const plainSmo: Solver = {
  name: 'plain-smo',
  solve(problem, { tolerance = 1e-3 } = {}) {
    const { Q, p, lower, upper, equalities } = checkProblem(problem);
    const y = equalities[0].a;
    const [x, rowI, rowJ] = [0, 1, 2].map(() => new Float64Array(Q.size));
    const gradient = Float64Array.from(p);
    const room = (k: number, sign: number): number =>
      sign > 0 ? upper[k] - x[k] : x[k] - lower[k];
    const move = (k: number, sign: number, step: number): void => {
      // A variable that reaches its bound is put exactly on it.
      x[k] = step < room(k, sign) ? x[k] + sign * step : (sign > 0 ? upper : lower)[k];
    };

    for (let iterations = 0; ; iterations++) {
      let [i, j, most, least] = [0, 0, -Infinity, Infinity];
      gradient.forEach((slope, k) => {
        const gain = -y[k] * slope;
        if (room(k, y[k]) > 0 && gain > most) [i, most] = [k, gain];
        if (room(k, -y[k]) > 0 && gain < least) [j, least] = [k, gain];
      });
      if (most - least <= tolerance || iterations === 1e6) {
        const multipliers = Float64Array.of((most + least) / 2);
        const { objective, kktGap } = certify(problem, x, multipliers);
        const status = most - least <= tolerance ? 'optimal' : 'iteration-limit';
        return { x, status, objective, kktGap, iterations, multipliers };
      }

      Q.row(i, rowI);
      Q.row(j, rowJ);
      const curvature = Math.max(rowI[i] + rowJ[j] - 2 * y[i] * y[j] * rowI[j], 1e-12);
      const step = Math.min((most - least) / curvature, room(i, y[i]), room(j, -y[j]));
      move(i, y[i], step);
      move(j, -y[j], step);
      for (let k = 0; k < Q.size; k++) gradient[k] += step * (y[i] * rowI[k] - y[j] * rowJ[k]);
    }
  },
};

const X = Array.from({ length: 200 }, (_, i) => [Math.sin(i * 1.7), Math.cos(i * 2.9)]);
const y = X.map(([a, b]) => a * b > 0);

const own = svc({ C: 10, solver: plainSmo }).fit(X, y);
const builtIn = svc({ C: 10 }).fit(X, y);
console.log(own.report.status, own.machines[0].margin, builtIn.machines[0].margin);
assert.deepEqual(own.predict(X), builtIn.predict(X));

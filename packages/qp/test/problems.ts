// Seeded problems for the tests, with what is known of each by construction.
import { signedOperator } from '../src/index.js';

export function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const uniform = () => {
    state = (state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
    integer: (low, high) => low + Math.floor(uniform() * (high - low + 1)),
    pick: (items) => items[Math.floor(uniform() * items.length)],
  };
}

export const list = (length, item) => Array.from({ length }, (_, i) => item(i));
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const gramOf = (rows, kernel = dot) => rows.map((a) => rows.map((b) => kernel(a, b)));

export const kernels = {
  linear: dot,
  polynomial: (a, b) => (dot(a, b) / a.length + 1) ** 3,
  rbf: (a, b) => Math.exp(-a.reduce((sum, value, i) => sum + (value - b[i]) ** 2, 0) / a.length),
  sigmoid: (a, b) => Math.tanh(dot(a, b) - 0.5),
};

/** A strictly convex, feasible problem with finite bounds. */
export function definiteProblem(seed, size, equalityCount) {
  const { normal, uniform } = generator(seed);
  const Q = gramOf(list(size, () => list(size, () => normal() / Math.sqrt(size))));
  Q.forEach((row, i) => (row[i] += 0.05));
  const inside = list(size, () => uniform() - 0.5);
  const equalities = list(equalityCount, () => list(size, normal)).map((a) => ({
    a,
    b: dot(a, inside),
  }));
  const [lower, upper] = [-1, 1].map((bound) => list(size, () => bound));
  return { Q, p: list(size, normal), lower, upper, equalities };
}

/**
 * A degenerate convex problem built around a known optimum, then perhaps made infeasible or
 * unbounded: singular Q, ties, every kind of bound, and redundant equalities.
 */
export function plantedProblem(seed, maxSize = 14) {
  const { normal, uniform, integer, pick } = generator(seed);
  const status = pick(['optimal', 'optimal', 'optimal', 'optimal', 'infeasible', 'unbounded']);
  const size = integer(1, maxSize);
  const value = pick([normal, () => integer(-2, 2), () => (uniform() < 0.6 ? 0 : integer(-1, 1))]);
  const ray = list(size, (i) => (status !== 'unbounded' ? 0 : i === 0 ? 1 : integer(-1, 1)));
  const acrossRay = () => {
    const vector = list(size, value);
    vector[0] -= dot(vector, ray);
    return vector;
  };
  const factors = list(pick([0, 1, integer(0, size), size + 2]), acrossRay);
  const Q = gramOf(list(size, (i) => factors.map((factor) => factor[i])));
  const x = list(size, value);
  const room = () => pick([0, 0, 1, uniform(), Infinity]);
  const lower = x.map((at, i) => (ray[i] < 0 ? -Infinity : at - room()));
  const upper = x.map((at, i) => (ray[i] > 0 ? Infinity : at + room()));
  const rows = list(pick([0, 1, 2, integer(0, size + 1)]), acrossRay);
  if (rows.length > 0 && uniform() < 0.3) rows.push(rows[0].map((a, i) => 2 * a - rows.at(-1)[i]));
  const equalities = rows.map((a) => ({ a, b: dot(a, x) }));

  const multipliers = rows.map(value);
  const push = (active) => (active ? pick([0, 1, uniform()]) : 0);
  const p = x.map((at, i) => {
    const pull = dot(Q[i], x) + rows.reduce((sum, a, k) => sum + multipliers[k] * a[i], 0);
    return push(at === lower[i]) - push(at === upper[i]) - pull;
  });
  if (status === 'unbounded') p[0] -= dot(p, ray) + pick([1, 0.01]);
  if (status === 'infeasible') {
    // The new row, less a mix of the others, asks for more than the box can give.
    const signs = x.map((_, i) => pick([0, +(upper[i] < Infinity), -(lower[i] > -Infinity)]));
    const most = signs.reduce((sum, s, i) => sum + (s && s * (s > 0 ? upper[i] : lower[i])), 0);
    const a = signs.map((s, i) => rows.reduce((sum, row, k) => sum + multipliers[k] * row[i], s));
    const mixed = equalities.reduce((sum, { b }, k) => sum + multipliers[k] * b, 0);
    equalities.push({ a, b: most + mixed + pick([1, 1e-3]) });
  }
  const objective = x.reduce((sum, at, i) => sum + at * (dot(Q[i], x) / 2 + p[i]), 0);
  return { problem: { Q, p, lower, upper, equalities }, status, objective };
}

/** The dual of an SVM on two noisy clouds. */
export function svmDual(seed, settings) {
  const { size, width = 3, kernel = 'rbf', type = 'svc', C = 1, nu = 0.4 } = settings;
  const { separation = 1, duplicates = 0, heldOut = 0, spread = 1 } = settings;
  const { normal, uniform, integer } = generator(seed);
  const y = list(size, (i) => (i % 2 ? 1 : -1));
  const X = y.map((label) =>
    list(width, (j) => spread * (normal() + (j ? 0 : separation * label))),
  );
  for (let i = 1; i < size; i++) if (uniform() < duplicates) X[i] = X[integer(0, i - 1)];
  const K = gramOf(X, kernels[kernel]).map((row) => Float64Array.from(row));
  const gram = {
    size,
    diagonal: () => Float64Array.from(K, (row, i) => row[i]),
    row: (i, out) => out.set(K[i]),
    multiply(x, out) {
      for (let i = 0; i < size; i++) {
        const row = K[i];
        let sum = 0;
        for (let j = 0; j < size; j++) sum += row[j] * x[j];
        out[i] = sum;
      }
    },
  };

  const doubled = type === 'svr' || type === 'nu-svr';
  const index = list(doubled ? 2 * size : size, (i) => i % size);
  const sign = index.map((row, i) => (doubled ? (i < size ? 1 : -1) : type === 'one' ? 1 : y[row]));
  const cap = type === 'nu-svc' || type === 'one' ? 1 : C;
  const caps = list(size, (i) => (i > 1 && uniform() < heldOut ? 0 : cap));
  const upper = index.map((row) => caps[row]);
  const sums = [...new Set(sign)].map((side) => sign.map((s) => Number(s === side)));
  const total = nu * Math.min(...sums.map((a) => dot(a, upper)));
  const targets = X.map((row) => Math.sin(row[0]) + 0.2 * normal());
  const p = index.map((row, i) => {
    if (doubled) return (type === 'svr' ? 0.1 : 0) - sign[i] * targets[row];
    return type === 'svc' ? -1 : 0;
  });
  const equalities =
    type === 'svc' || type === 'svr' ? [{ a: sign, b: 0 }] : sums.map((a) => ({ a, b: total }));
  const lower = index.map(() => 0);
  return { Q: signedOperator({ gram, index, sign }), p, lower, upper, equalities };
}

/** Settings for `svmDual` that cover every formulation and its degenerate cases. */
export function svmSettings(seed, maxSize = 30) {
  const { integer, pick } = generator(seed ^ 0x5bd1e995);
  return {
    size: integer(2, maxSize),
    width: pick([1, 2, 5]),
    kernel: pick(Object.keys(kernels)),
    type: pick(['svc', 'svc', 'nu-svc', 'svr', 'nu-svr', 'one']),
    C: pick([1e-4, 0.1, 1, 100, 1e4]),
    nu: pick([1e-3, 0.25, 0.5, 1]),
    separation: pick([0, 1, 4]),
    duplicates: pick([0, 0, 0.3, 1]),
    heldOut: pick([0, 0, 0.5]),
  };
}

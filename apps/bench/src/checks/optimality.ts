// Checks fitted machines in float64 from their coefficients alone, with none of the library's arithmetic.
import { denseRow, dot, forEachEntry } from '../data/rows.js';
import type { Job, Machine } from '../job.js';

/** Multiplications to spend on one model. Past this, evenly spaced rows stand for all. */
const BUDGET = 2e9;
/** Past this many, evenly spaced machines stand for all. */
const MOST_MACHINES = 400;

/** Variable i is lower ≤ β ≤ upper, and at the optimum f(xᵢ) is within `tube` of `target` if free. */
interface Variable {
  readonly row: number;
  readonly beta: number;
  readonly lower: number;
  readonly upper: number;
  readonly target: number;
}

function variables({ type, y, C }: Job, { classes, support, coef }: Machine): Variable[] {
  const betas = new Map(support.map((row, at) => [row, coef[at]]));
  return y.flatMap((label, row): Variable | [] => {
    const common = { row, beta: betas.get(row) ?? 0 };
    if (type === 'one-class') return { ...common, lower: 0, upper: 1, target: 0 };
    if (type === 'svr') return { ...common, lower: -C, upper: C, target: label };
    if (label === classes![1]) return { ...common, lower: 0, upper: C, target: 1 };
    return label === classes![0] ? { ...common, lower: -C, upper: 0, target: -1 } : [];
  });
}

function total<T>(items: readonly T[], value: (item: T, at: number) => number): number {
  return items.reduce((sum, item, at) => sum + value(item, at), 0);
}

function linearGap({ X, C, type, epsilon }: Job, machine: Machine, all: Variable[]): number {
  const w = new Float64Array(X.cols);
  for (const { row, beta } of all) forEachEntry(X, row, (col, value) => (w[col] += beta * value));
  const half = w.reduce((sum, weight) => sum + (weight * weight) / 2, 0);
  const tube = type === 'svr' ? epsilon : 0;
  const loss = total(all, ({ row, target }) => {
    const miss = target - dot(X, row, w) - machine.bias;
    return Math.max(0, type === 'svr' ? Math.abs(miss) - tube : target * miss);
  });
  const dual = total(all, ({ beta, target }) => beta * target - tube * Math.abs(beta)) - half;
  return 1 - dual / (half + C * loss);
}

/** How far the KKT conditions want the bias to rise, and how far to fall. Their sum is the gap. */
function demands(job: Job, machine: Machine, sample: Variable[], norms: number[]): number[] {
  const { X, kernel, gamma } = job;
  const tube = job.type === 'svr' ? job.epsilon : 0;
  let [rise, fall] = [-Infinity, -Infinity];
  for (const { row, beta, lower, upper, target } of sample) {
    const x = denseRow(X, row);
    const f = total(machine.support, (other, at) => {
      const product = dot(X, other, x);
      if (kernel === 'linear') return machine.coef[at] * product;
      if (kernel === 'polynomial') return machine.coef[at] * (gamma * product + 1) ** 3;
      return machine.coef[at] * Math.exp(gamma * (2 * product - norms[row] - norms[other]));
    });
    const miss = target - f - machine.bias;
    if (beta < upper) rise = Math.max(rise, miss - (beta >= 0 ? tube : -tube));
    if (beta > lower) fall = Math.max(fall, (beta > 0 ? tube : -tube) - miss);
  }
  return [rise, fall];
}

/** Says what keeps the machines from being the optimum, or gives undefined. */
export function optimalityFault(job: Job, machines: readonly Machine[]): string | undefined {
  const { X, y, type, tolerance } = job;
  const classes = type === 'svc' ? new Set(y).size : 2;
  if (machines.length !== (classes * (classes - 1)) / 2) return `${machines.length} machines`;
  const norms = y.map(() => 0);
  y.forEach((_, row) => forEachEntry(X, row, (_column, value) => (norms[row] += value * value)));
  const valueCost = X.values.length / X.rows + 30;

  const spacing = Math.ceil(machines.length / MOST_MACHINES);
  for (const machine of machines.filter((_, at) => at % spacing === 0)) {
    const all = variables(job, machine);
    if (!all.every(({ beta, lower, upper }) => beta >= lower && beta <= upper)) {
      return 'a coefficient is outside its box';
    }
    const excess = total(all, ({ beta }) => beta) - (type === 'one-class' ? job.nu * X.rows : 0);
    if (!(Math.abs(excess) <= 1e-6 * job.C)) return `the equality is off by ${excess}`;

    if (job.kernel === 'linear' && type !== 'one-class') {
      const gap = linearGap(job, machine, all);
      if (!(gap <= tolerance)) return `relative duality gap ${gap}`;
      continue;
    }
    const cost = machines.length * all.length * machine.support.length * valueCost;
    const stride = Math.ceil(cost / BUDGET) || 1;
    const sample = all.filter((_, at) => at % stride === 0);
    const [rise, fall] = demands(job, machine, sample, norms);
    if (!(rise + fall <= tolerance)) return `KKT gap ${rise + fall}`;
    // A one-class boundary is put just outside the rows that lie on it.
    const outward = type === 'one-class' ? tolerance : 0;
    const violation = Math.max(rise, fall - outward);
    if (!(violation <= tolerance)) return `KKT violation ${violation}`;
  }
}

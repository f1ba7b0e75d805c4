import { taskOf, type Dataset, type Part, type Settings, type Stop } from './settings.js';

export const EXAMPLE_KERNELS = {
  'Rational quadratic': `(a, b) => {
  const d = Math.hypot(a[0] - b[0], a[1] - b[1]);
  return 1 / (1 + d * d);
}`,
  Periodic: `(a, b) => {
  const wave = (k) => Math.sin(a[k] - b[k]) ** 2;
  return Math.exp(-wave(0) - wave(1));
}`,
  Intersection: `(a, b) =>
  Math.min(a[0] + 3, b[0] + 3) *
  Math.min(a[1] + 3, b[1] + 3)`,
  'Not a kernel': `(a, b) => {
  const d = Math.hypot(a[0] - b[0], a[1] - b[1]);
  return d < 1.5 ? 1 : 0;
}`,
};

const BASE: Settings = {
  part: 'explore',
  stop: 'margin',
  dataset: 'moons',
  size: 200,
  noise: 0.4,
  seed: 1,
  edits: {},
  type: 'svc',
  kernel: 'rbf',
  solver: 'smo',
  C: 3,
  nu: 0.2,
  epsilon: 0.3,
  gamma: 1,
  degree: 3,
  coef0: 1,
  hard: false,
  balanced: false,
  slacks: false,
  code: EXAMPLE_KERNELS['Rational quadratic'],
};

const SCENES: Record<Stop, Partial<Settings>> = {
  margin: { dataset: 'separable', size: 30, kernel: 'linear', hard: true },
  support: { dataset: 'overlapping', size: 40, noise: 0.2, kernel: 'linear', C: 1 },
  soft: { dataset: 'overlapping', size: 40, kernel: 'linear', C: 1, slacks: true },
  dual: { dataset: 'overlapping', size: 30, noise: 0.2, kernel: 'linear', C: 1 },
  trick: { dataset: 'circles', size: 100, noise: 0.2, kernel: 'polynomial', degree: 2, coef0: 0 },
  gamma: { dataset: 'moons', size: 120, noise: 0.7, C: 10 },
  mercer: { dataset: 'three', size: 45, kernel: 'sigmoid', gamma: 0.5, coef0: -1, C: 1 },
  smo: { dataset: 'overlapping', size: 24, noise: 0.2, gamma: 0.3, C: 2 },
};

/** How a part, or a stop of the tour, opens. A link holds only what differs from this. */
export function defaultsFor(part: Part, stop: Stop = BASE.stop): Settings {
  return { ...BASE, ...(part === 'learn' && SCENES[stop]), part, stop };
}

const typeFor = (dataset: Dataset): Settings['type'] =>
  dataset === 'curve' ? 'svr' : dataset === 'novelty' ? 'one-class' : 'svc';

/** Picks a data set, and a formulation that suits it if the present one does not. */
export function withDataset({ type }: Settings, dataset: Dataset): Partial<Settings> {
  const suits = taskOf(type) === taskOf(typeFor(dataset));
  return { dataset, edits: {}, type: suits ? type : typeFor(dataset) };
}

/** Picks a formulation, and a data set that suits it if the present one does not. */
export function withType({ dataset }: Settings, type: Settings['type']): Partial<Settings> {
  const task = taskOf(type);
  if (task === taskOf(typeFor(dataset))) return { type };
  const suited = { classes: 'moons', regression: 'curve', novelty: 'novelty' } as const;
  return { type, dataset: suited[task], edits: {} };
}

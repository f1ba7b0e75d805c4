import type { Edits } from '../points/points.js';

export const PARTS = {
  explore: 'Explore',
  learn: 'Learn',
  kernel: 'Your kernel',
  data: 'Your data',
};

export const DATASETS = {
  separable: 'Separable',
  overlapping: 'Overlapping',
  moons: 'Moons',
  circles: 'Circles',
  xor: 'XOR',
  spirals: 'Spirals',
  imbalanced: 'Imbalanced',
  three: 'Three classes',
  curve: 'Regression curve',
  novelty: 'Novelty',
};

export const TYPES = {
  svc: 'C-SVC (classes)',
  'nu-svc': 'ν-SVC (classes)',
  svr: 'ε-SVR (regression)',
  'nu-svr': 'ν-SVR (regression)',
  'one-class': 'One-class (novelty)',
};

export const KERNELS = {
  linear: 'Linear',
  polynomial: 'Polynomial',
  rbf: 'RBF (Gaussian)',
  laplacian: 'Laplacian',
  sigmoid: 'Sigmoid',
};

export const SOLVERS = {
  smo: 'SMO',
  'interior-point': 'Interior point',
  'projected-gradient': 'Projected gradient',
};

export const STOPS = {
  margin: 'The widest margin',
  support: 'Support vectors',
  soft: 'Hard and soft margins',
  dual: 'The dual',
  trick: 'The kernel trick',
  gamma: 'What gamma does',
  mercer: 'Mercer’s condition',
  smo: 'SMO, step by step',
};

export interface Range {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  /** Absent on a logarithmic scale. */
  readonly step?: number;
  readonly whole?: boolean;
}

/** What each number may be, for its slider and for a link alike. */
export const RANGES = {
  size: { label: 'Points', min: 10, max: 5000, whole: true },
  noise: { label: 'Noise', min: 0, max: 1, step: 0.05 },
  seed: { label: 'Seed', min: 1, max: 100, step: 1, whole: true },
  C: { label: 'Penalty C', min: 0.01, max: 1000 },
  nu: { label: 'Fraction ν', min: 0.01, max: 1, step: 0.01 },
  epsilon: { label: 'Tube ε', min: 0, max: 1, step: 0.02 },
  gamma: { label: 'Gamma γ', min: 0.01, max: 100 },
  degree: { label: 'Degree', min: 1, max: 6, step: 1, whole: true },
  coef0: { label: 'Offset r', min: -3, max: 3, step: 0.1 },
} satisfies Record<string, Range>;

export const MAX_CODE_LENGTH = 10_000;

export type Part = keyof typeof PARTS;
export type Dataset = keyof typeof DATASETS;
export type Stop = keyof typeof STOPS;
export type Task = 'classes' | 'regression' | 'novelty';

/** Everything that a link holds. */
export interface Settings extends Readonly<Record<keyof typeof RANGES, number>> {
  readonly part: Part;
  readonly stop: Stop;
  readonly dataset: Dataset;
  readonly edits: Edits;
  readonly type: keyof typeof TYPES;
  readonly kernel: keyof typeof KERNELS;
  readonly solver: keyof typeof SOLVERS;
  readonly hard: boolean;
  readonly balanced: boolean;
  readonly slacks: boolean;
  /** The text in the kernel editor. Being here never makes it run. */
  readonly code: string;
}

export interface Store {
  readonly settings: Settings;
  readonly update: (change: Partial<Settings>) => void;
}

export function taskOf(type: Settings['type']): Task {
  if (type === 'one-class') return 'novelty';
  return type.endsWith('svr') ? 'regression' : 'classes';
}

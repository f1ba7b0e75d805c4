import { clouds, documents, friedman, type Generator } from './data/generate.js';
import type { Settings } from './job.js';

export interface Case extends Partial<Settings> {
  readonly name: string;
  readonly group: 'kernel' | 'linear' | 'search' | 'scaling' | 'large';
  readonly data: Generator;
  readonly rows: number;
  /** Only this many peers run, the usually quickest first, as the others take long. Default: all. */
  readonly peers?: number;
}

const narrow = clouds(8, 2, 0.6);
const letters = clouds(16, 26, 0.7);
const embeddings = clouds(384, 2, 5);
const images = clouds(784, 10, 5);
const text = documents(30_000, 80);
const indicators = documents(120, 20);
const hashed = documents(1_000_000, 32);
const grid = { C: [0.25, 1, 4, 16, 64], gamma: [0.25, 0.5, 1, 2, 4] };

/** What a case or a file uses unless it says otherwise. */
export const DEFAULTS: Settings = { type: 'svc', kernel: 'rbf', C: 10, gamma: 1 };

const kernel = { group: 'kernel' } as const;
const linear = { group: 'linear', kernel: 'linear', C: 1 } as const;
const search = { group: 'search' } as const;
const scaling = { ...linear, group: 'scaling', peers: 0 } as const;

export const CASES: readonly Case[] = [
  { ...kernel, name: 'small', data: narrow, rows: 3000 },
  { ...kernel, name: 'narrow', data: narrow, rows: 30_000, peers: 1 },
  { ...kernel, name: 'indicators', data: indicators, rows: 15_000, peers: 2 },
  { ...kernel, name: 'multiclass', data: letters, rows: 15_000 },
  { ...kernel, name: 'embeddings', data: embeddings, rows: 6000 },
  { ...kernel, name: 'polynomial', data: images, rows: 4000, peers: 1, kernel: 'polynomial', C: 1 },
  { ...kernel, name: 'text', data: text, rows: 8000, peers: 1, gamma: 0.5 },
  {
    ...kernel,
    name: 'regression',
    data: friedman,
    rows: 15_000,
    peers: 1,
    type: 'svr',
    gamma: 0.5,
  },
  { ...kernel, name: 'novelty', data: letters, rows: 15_000, type: 'one-class' },
  { ...linear, name: 'small-linear', data: narrow, rows: 3000 },
  { ...linear, name: 'dense-linear', data: embeddings, rows: 40_000, peers: 1 },
  { ...linear, name: 'text-linear', data: text, rows: 100_000, peers: 1 },
  { ...search, name: 'small-grid', data: narrow, rows: 3000, grid },
  { ...search, name: 'embeddings-grid', data: embeddings, rows: 2000, peers: 1, grid },
  { ...search, name: 'small-tune', data: narrow, rows: 3000, peers: 0, tune: true },
  { ...scaling, name: 'sparse-100k', data: hashed, rows: 100_000 },
  { ...scaling, name: 'sparse-1m', data: hashed, rows: 1_000_000 },
  { ...scaling, name: '150-classes', data: clouds(768, 150, 2), rows: 15_000 },
  { group: 'large', name: 'large-narrow', data: narrow, rows: 100_000, peers: 1 },
  { group: 'large', name: 'large-wide', data: images, rows: 60_000, peers: 1 },
];

/** The cases that `names` name, singly or by group. No names means all but the large ones. */
export function selectCases(names: readonly string[]): Case[] {
  if (names.length === 0) return CASES.filter(({ group }) => group !== 'large');
  return names.flatMap((wanted) => {
    const found = CASES.filter(({ name, group }) => wanted === name || wanted === group);
    if (found.length === 0) throw new RangeError(`there is no case or group named "${wanted}"`);
    return found;
  });
}

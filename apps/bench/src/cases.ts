import { clouds, documents, friedman, type Generator } from './data/generate.js';
import type { Settings } from './job.js';

export interface Case extends Partial<Settings> {
  readonly name: string;
  readonly group: 'kernel' | 'linear' | 'search' | 'large';
  readonly data: Generator;
  readonly rows: number;
}

const narrow = clouds(8, 2, 0.6);
const letters = clouds(16, 26, 0.7);
const embeddings = clouds(384, 2, 5);
const images = clouds(784, 10, 5);
const text = documents(30_000, 80);
const grid = { C: [0.25, 1, 4, 16, 64], gamma: [0.25, 0.5, 1, 2, 4] };

/** What a case or a file uses unless it says otherwise. */
export const DEFAULTS: Settings = { type: 'svc', kernel: 'rbf', C: 10, gamma: 1 };

export const CASES: readonly Case[] = [
  { name: 'small', group: 'kernel', data: narrow, rows: 3000 },
  { name: 'narrow', group: 'kernel', data: narrow, rows: 30_000 },
  { name: 'multiclass', group: 'kernel', data: letters, rows: 15_000 },
  { name: 'embeddings', group: 'kernel', data: embeddings, rows: 10_000 },
  { name: 'polynomial', group: 'kernel', data: images, rows: 5000, kernel: 'polynomial', C: 1 },
  { name: 'text', group: 'kernel', data: text, rows: 10_000, gamma: 0.5 },
  { name: 'regression', group: 'kernel', data: friedman, rows: 15_000, type: 'svr', gamma: 0.5 },
  { name: 'novelty', group: 'kernel', data: letters, rows: 15_000, type: 'one-class' },
  { name: 'small-linear', group: 'linear', data: narrow, rows: 3000, kernel: 'linear', C: 1 },
  { name: 'dense-linear', group: 'linear', data: embeddings, rows: 50_000, kernel: 'linear', C: 1 },
  { name: 'text-linear', group: 'linear', data: text, rows: 100_000, kernel: 'linear', C: 1 },
  { name: 'small-grid', group: 'search', data: narrow, rows: 3000, grid },
  { name: 'embeddings-grid', group: 'search', data: embeddings, rows: 2000, grid },
  { name: 'large-narrow', group: 'large', data: narrow, rows: 100_000 },
  { name: 'large-wide', group: 'large', data: images, rows: 40_000 },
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

import type { Kernel } from '@svm/kernels';
import { loadModel, type Model } from '../../index.js';

/** What LIBSVM's files say about a model, beyond its machines. */
export interface LibsvmNotes {
  /** The index that is column 0 in the model's data files. Absent when that is not known. */
  readonly firstIndex?: 0 | 1;
  /** From `svm-train -b 1` on a regression: the scale of its Laplace-distributed errors. */
  readonly noiseScale?: number;
  /** From `svm-train -b 1` on one class: ten decision values that grade its probabilities. */
  readonly densityMarks?: readonly number[];
}

/** A model for LIBSVM data. As JSON it is the core model with its notes, and `loadModel` opens it. */
export interface LibsvmModel extends LibsvmNotes {
  readonly core: Model;
  toJSON(): object;
}

const DENSITY_MARKS = 10;

/** Joins a model and its notes. */
export function libsvmModel(core: Model, notes: LibsvmNotes = {}): LibsvmModel {
  const { firstIndex, noiseScale, densityMarks } = notes;
  const areMarks = (marks: unknown): boolean =>
    Array.isArray(marks) && marks.length === DENSITY_MARKS && marks.every(Number.isFinite);
  if (
    ![undefined, 0, 1].includes(firstIndex) ||
    !Number.isFinite(noiseScale ?? 0) ||
    (densityMarks !== undefined && !areMarks(densityMarks))
  ) {
    throw new RangeError("The model's first index, noise scale or density marks are damaged.");
  }
  const data = { firstIndex, noiseScale, densityMarks };
  return { core, ...data, toJSON: () => ({ ...core.toJSON(), data }) };
}

/** `loadModel` that keeps the notes of a `LibsvmModel`. */
export function loadLibsvmModel(
  json: unknown,
  options?: { kernels?: readonly Kernel<never>[] },
): LibsvmModel {
  return libsvmModel(loadModel(json, options), (json as { data?: LibsvmNotes }).data ?? {});
}

/** LIBSVM's probability that a row with this one-class decision value is an inlier. */
export function inlierProbability(densityMarks: readonly number[], decision: number): number {
  const below = densityMarks.filter((mark) => mark <= decision).length;
  return Math.min(Math.max(below / DENSITY_MARKS, 0.001), 0.999);
}

import type { Matrix, Rows } from '@svm/kernels';
import type { Steps } from '@svm/kernels/runtime';
import {
  crossValidateSteps,
  tuneSteps,
  type Label,
  type Model,
  type SearchOptions,
} from '../index.js';
import { estimatorOf, type EstimatorSettings } from './estimator.js';
import { majorityShare } from './evaluation.js';
import { isClassifier, MODEL_TYPES, type ModelType } from '../problem/kinds.js';
import { checkClassCount } from './model-type.js';

/** The estimator's options, and what to do besides the fit. */
export interface TrainOptions extends EstimatorSettings {
  /** Default: `svc` or `svr`, as the target suggests. */
  readonly type?: ModelType;
  /** Folds to score on. `'auto'` is 5 where that is cheap and possible. Default: none, or 5 with `tune`. */
  readonly cv?: number | 'auto';
  /** Searches the settings that are not given, and fits the best. Default: off. */
  readonly tune?: boolean;
  /** For each stage: the search, the fit and the cross-validation. Default: no limit. */
  readonly timeLimitMs?: number;
  readonly signal?: AbortSignal;
  /** `fraction` runs from 0 to 1 within each stage. */
  readonly onProgress?: (progress: { stage: 'tune' | 'cv' | 'fit'; fraction: number }) => void;
}

/** True answers beside a model's, row by row. */
export interface Answers {
  readonly y: readonly Label[];
  readonly predictions: ArrayLike<Label>;
  readonly decisions?: ArrayLike<number | ArrayLike<number>>;
}

/** One setting that a search tried. */
export interface Trial {
  readonly params: Readonly<Record<string, unknown>>;
  readonly score: number;
}

/** A fitted model, with what was learnt about it on the way. */
export interface Training<Saved> {
  /** `JSON.stringify` makes it a file that the command line reads. */
  readonly model: Saved;
  readonly rows: number;
  /** The training rows as the model's core takes them, and their targets. */
  readonly X: Matrix | string[];
  readonly y?: readonly Label[];
  readonly cv?: {
    /** The mean accuracy or R² over the folds. */
    readonly score: number;
    /** The score of always giving the commonest class, or the mean. */
    readonly baseline: number;
    readonly folds: number;
    /** Each row's prediction by the model that did not train on it. */
    readonly answers: Answers;
  };
  readonly search?: { readonly best: Trial; readonly results: readonly Trial[] };
  readonly warnings: readonly string[];
}

/** Rows of any origin, ready to train on. */
export interface Dataset {
  readonly type: ModelType;
  readonly rows: number;
  readonly X: Matrix | string[];
  readonly y?: readonly Label[];
  readonly sampleWeight?: Float64Array;
  readonly groups?: Int32Array;
  /** Whether a search should try the rows both as they are and standardised. */
  readonly mayNeedScaling?: boolean;
  /** Prepares one fold from its own training rows. Without it, folds are rows of X. */
  readonly prepare?: (
    train: ArrayLike<number>,
    test: ArrayLike<number>,
  ) => Record<'train' | 'test', Matrix | string[]>;
}

const DEFAULT_FOLDS = 5;
const CHEAP = { rows: 5000, values: 2_000_000, classes: 100 };

export function checkType(type: ModelType | undefined): void {
  if (type === undefined || MODEL_TYPES.includes(type)) return;
  throw new RangeError(`There is no type "${type}"; the types are ${MODEL_TYPES.join(', ')}.`);
}

/** Tunes, scores and fits. */
export function* trainSteps(
  dataset: Dataset,
  options: Omit<TrainOptions, 'type'>,
): Steps<Training<Model>> {
  const { type, rows, y, sampleWeight, groups } = dataset;
  // Text items pass for rows: the kernel that they come with takes them.
  const X = dataset.X as Rows;
  const prepare = dataset.prepare as SearchOptions['prepare'];
  const { cv: asked, tune, timeLimitMs, signal, onProgress, ...settings } = options;
  if (y && isClassifier(type)) checkClassCount(new Set(y).size);
  if (!y && (tune || typeof asked === 'number')) {
    throw new RangeError('A one-class model has no true answers to be scored or tuned on.');
  }
  const during = (stage: 'tune' | 'cv' | 'fit'): object => ({
    ...{ sampleWeight, timeLimitMs, signal },
    onProgress:
      onProgress && (({ fraction }: { fraction: number }) => onProgress({ stage, fraction })),
  });
  const isOptional = asked === 'auto' && !tune;
  const folds = typeof asked === 'number' ? asked : DEFAULT_FOLDS;
  const folding = { folds, groups, prepare };
  const warnings: string[] = [];
  let estimator = estimatorOf(type, settings);

  let model: Model;
  let search: Training<Model>['search'];
  if (y && tune) {
    const standardize = dataset.mayNeedScaling ? [false, true] : undefined;
    const tuned = yield* tuneSteps(estimator, X, y, { ...during('tune'), ...folding, standardize });
    search = { best: tuned.best, results: tuned.results };
    ({ estimator, model } = tuned);
    warnings.push(...tuned.warnings);
  } else model = yield* estimator.fitSteps(X, y, during('fit'));
  warnings.push(...model.report.warnings);

  let cv: Training<Model>['cv'];
  if (y && (isOptional ? isCheap(dataset, settings) : (asked ?? tune))) {
    try {
      const scored = yield* crossValidateSteps(estimator, X, y, {
        ...during('cv'),
        ...folding,
      });
      const { score, predictions, decisions } = scored;
      warnings.push(...scored.warnings);
      const baseline = isClassifier(type) ? majorityShare(y, sampleWeight) : 0;
      cv = { score, baseline, folds, answers: { y, predictions, decisions } };
    } catch (error) {
      // A score that nobody asked for must not cost them the model.
      if (!isOptional || !(error instanceof RangeError)) throw error;
      warnings.push(`No cross-validated score: ${error.message}`);
    }
  }
  return { model, rows, X: dataset.X, y, cv, search, warnings: [...new Set(warnings)] };
}

function isCheap({ type, rows, X, y }: Dataset, { kernel, solver }: EstimatorSettings): boolean {
  const isFast = solver === undefined && (kernel?.kind ?? 'builtin') === 'builtin';
  return (
    rows >= 2 * DEFAULT_FOLDS &&
    rows <= (isFast ? CHEAP.rows : CHEAP.rows / 10) &&
    (Array.isArray(X) || X.values.length <= CHEAP.values) &&
    (!isClassifier(type) || new Set(y).size <= CHEAP.classes)
  );
}

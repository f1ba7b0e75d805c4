import { checkKernel, refuseUnknown, type Kernel, type Vector } from '@svm/kernels';
import type { Solver } from '@svm/qp';
import { isClassifier, type Multiclass } from '../problem/kinds.js';
import { show } from '../problem/labels.js';
import { listedWeights, type ClassWeight } from '../problem/targets.js';
import type { Hyperparameters, Reduction } from '../reductions/reduction.js';

/** The options of every estimator. */
export interface CommonOptions<Item = Vector> {
  /** Default: `rbf()`. */
  readonly kernel?: Kernel<Item>;
  /** Default: `smo()`, or `linearSolver()` for `svc` and `svr` with the kernel `linear()`. */
  readonly solver?: Solver;
  /**
   * The KKT gap at which to stop, or the linear solver's relative duality gap. Default: 1e-3; in
   * regression a KKT gap is in the target's units, and the default is 1e-3 of its standard deviation.
   */
  readonly tolerance?: number;
  /** Gives each column mean 0 and deviation 1, and keeps that scaling in the model. Default: false. */
  readonly standardize?: boolean;
  /** Default: every core, up to 16. The result does not depend on it. */
  readonly threads?: number;
  /** The budget for cached kernel values. Default: 1,000 in Node and 256 in a browser. */
  readonly memoryMB?: number;
  /** False trains in plain JavaScript. Default: true. */
  readonly simd?: boolean;
  /** Chooses the folds of calibration and of a search. Default: 0. */
  readonly seed?: number;
}

/** The options of both classifiers. */
export interface ClassifierOptions<Item = Vector> extends CommonOptions<Item> {
  /** Multiplies the weight of each class's rows. Default: 1 for each. */
  readonly classWeight?: ClassWeight;
  /** Calibrates the model, for `predictProba`. Default: false. */
  readonly probability?: boolean;
  /** One machine for each pair of classes, or for each class against the rest. Default: `'ovo'`. */
  readonly multiclass?: Multiclass;
}

/** Every option that some estimator takes. */
export interface EstimatorOptions<Item = Vector> extends ClassifierOptions<Item>, Hyperparameters {}

type Check = (name: string, value: unknown) => void;

const number =
  (wanted: string, valid: (value: number) => boolean): Check =>
  (name, value) => {
    if (typeof value === 'number' && valid(value)) return;
    const Fault = typeof value === 'number' ? RangeError : TypeError;
    throw new Fault(`${name} must be ${wanted}, not ${show(value)}`);
  };

const flag: Check = (name, value) => {
  if (typeof value !== 'boolean')
    throw new TypeError(`${name} must be true or false, not ${show(value)}`);
};

function checksOf({ type }: Reduction): Record<keyof EstimatorOptions, Check> {
  const positive = number('a positive number', (value) => value > 0);
  const finite = number('a finite, positive number', (value) => value > 0 && value < Infinity);
  const size = number('a finite number, 0 or more', (value) => value >= 0 && value < Infinity);
  return {
    C: type === 'svc' ? positive : finite,
    nu: number('a number above 0 and at most 1', (value) => value > 0 && value <= 1),
    epsilon: size,
    kernel: (_, value) => checkKernel(value),
    solver(name, value) {
      if (typeof (value as Solver | null)?.solve === 'function') return;
      throw new TypeError(`${name} must be an object with a solve function, such as smo()`);
    },
    tolerance: finite,
    standardize: flag,
    threads: number(
      'a whole number from 1 to 256',
      (n) => Number.isInteger(n) && n >= 1 && n <= 256,
    ),
    memoryMB: positive,
    simd: flag,
    seed: number('a whole number', Number.isSafeInteger),
    classWeight(name, value) {
      if (value === 'balanced') return;
      if (typeof value !== 'object' || value === null || Array.isArray(value)) {
        const Fault = typeof value === 'string' ? RangeError : TypeError;
        throw new Fault(`${name} must be 'balanced' or weights by label, not ${show(value)}`);
      }
      for (const [label, weight] of listedWeights(value as Record<string, number>)) {
        size(`${name} of ${show(label)}`, weight);
      }
    },
    probability: flag,
    multiclass(name, value) {
      if (value === 'ovo' || value === 'ovr') return;
      throw new RangeError(`${name} must be 'ovo' or 'ovr', not ${show(value)}`);
    },
  };
}

const COMMON = [
  'kernel',
  'solver',
  'tolerance',
  'standardize',
  'threads',
  'memoryMB',
  'simd',
  'seed',
];
const FOR_CLASSIFIERS = ['classWeight', 'probability', 'multiclass'];

/** A checked copy of the options. One that the formulation does not take is refused by name. */
export function checkOptions<Item>(
  reduction: Reduction,
  options: EstimatorOptions<Item>,
): EstimatorOptions<Item> {
  const { type } = reduction;
  const owner = `${type.replace(/-(.)/, (_, letter: string) => letter.toUpperCase())}()`;
  const own = Object.keys(reduction.defaults(1));
  refuseUnknown(owner, options, [
    ...own,
    ...COMMON,
    ...(isClassifier(type) ? FOR_CLASSIFIERS : []),
  ]);
  const checks = checksOf(reduction);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) checks[name as keyof EstimatorOptions](name, value);
  const { classWeight } = options;
  const copied = typeof classWeight === 'object' && {
    classWeight: Object.freeze(Object.fromEntries(listedWeights(classWeight))) as ClassWeight,
  };
  return { ...Object.fromEntries(given), ...copied };
}

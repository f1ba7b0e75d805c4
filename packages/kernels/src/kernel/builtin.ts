import type { Vector } from '../matrix/matrix.js';
import { refuseUnknown } from './kernel.js';
import type { BuiltinKernel, PrecomputedKernel } from './kernel.js';
import { measureDense } from './measure.js';
import type { Measure } from './measure.js';

type Name = BuiltinKernel['name'];
type Settings = BuiltinKernel['params'];

/** A built-in kernel as shape(slope · measure + intercept). */
export interface Formula {
  readonly measure: Measure;
  readonly shape: 'power' | 'exp' | 'tanh';
  readonly slope: number;
  readonly intercept: number;
  readonly degree: number;
}

const DEFAULTS: Record<Name, Settings> = {
  linear: {},
  polynomial: { degree: 3, gamma: undefined, coef0: 0 },
  rbf: { gamma: undefined },
  sigmoid: { gamma: undefined, coef0: 0 },
  laplacian: { gamma: undefined },
};

/** The formula of a built-in kernel whose gamma is known. */
export function formulaOf({ name, params }: Pick<BuiltinKernel, 'name' | 'params'>): Formula {
  if (name !== 'linear' && params.gamma === undefined) {
    throw new RangeError(`${name}() takes its default gamma from data; give one to evaluate it`);
  }
  const { gamma = 1, coef0: intercept = 0, degree = 1 } = params;
  if (name === 'rbf' || name === 'laplacian') {
    const measure = name === 'rbf' ? 'squared' : 'absolute';
    return { measure, shape: 'exp', slope: -gamma, intercept, degree };
  }
  const shape = name === 'sigmoid' ? 'tanh' : 'power';
  return { measure: 'dot', shape, slope: gamma, intercept, degree };
}

/** The kernel value for a given measure. */
export function applyFormula(formula: Formula, measured: number): number {
  const u = formula.slope * measured + formula.intercept;
  if (formula.shape === 'exp') return Math.exp(u);
  if (formula.shape === 'tanh') return Math.tanh(u);
  return formula.degree === 1 ? u : u ** formula.degree;
}

function checkSetting(owner: string, key: string, value: unknown): void {
  if (typeof value !== 'number') throw new TypeError(`${owner}: ${key} must be a number`);
  const [valid, wanted] =
    key === 'gamma'
      ? [value > 0 && value < Infinity, 'positive and finite']
      : key === 'degree'
        ? [Number.isInteger(value) && value >= 1 && value <= 1000, 'a whole number from 1 to 1000']
        : [Number.isFinite(value), 'finite'];
  if (!valid) throw new RangeError(`${owner}: ${key} must be ${wanted}, not ${value}`);
}

/** The built-in kernel of a given name, as read from a file or a flag. */
export function builtin(name: Name, options: Settings = {}): BuiltinKernel {
  if (!Object.hasOwn(DEFAULTS, name)) {
    const known = Object.keys(DEFAULTS).join(', ');
    throw new RangeError(`there is no kernel "${name}"; the built-in ones are ${known}`);
  }
  const params: Record<string, number | undefined> = { ...DEFAULTS[name] };
  refuseUnknown(`${name}()`, options, Object.keys(params));
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    checkSetting(`${name}()`, key, value);
    params[key] = value;
  }
  function evaluate(a: Vector, b: Vector): number {
    if (a.length !== b.length) {
      throw new RangeError(`${name}() was given rows of ${a.length} and ${b.length} values`);
    }
    const formula = formulaOf({ name, params });
    return applyFormula(formula, measureDense(formula.measure, a.length, a, 0, b, 0));
  }
  return { kind: 'builtin', name, params, evaluate };
}

/** xᵀz. */
export function linear(options?: Record<string, never>): BuiltinKernel {
  return builtin('linear', options);
}

/** (γ xᵀz + coef0)^degree. Defaults: degree 3, coef0 0, gamma 1 / (sum of the columns' variances). */
export function polynomial(options?: Settings): BuiltinKernel {
  return builtin('polynomial', options);
}

/** exp(−γ‖x − z‖²). Default gamma: 1 / (sum of the columns' variances). */
export function rbf(options?: Pick<Settings, 'gamma'>): BuiltinKernel {
  return builtin('rbf', options);
}

/** tanh(γ xᵀz + coef0). Defaults: coef0 0, gamma 1 / (sum of the columns' variances). */
export function sigmoid(options?: Omit<Settings, 'degree'>): BuiltinKernel {
  return builtin('sigmoid', options);
}

/** exp(−γ‖x − z‖₁). Default gamma: 1 / (sum of the columns' standard deviations). */
export function laplacian(options?: Pick<Settings, 'gamma'>): BuiltinKernel {
  return builtin('laplacian', options);
}

/** Training takes the n × n Gram matrix; prediction, m × n values against the training rows. */
export function precomputed(): PrecomputedKernel {
  function evaluate(): never {
    throw new TypeError('precomputed() has no function to evaluate: its rows hold the values');
  }
  return { kind: 'precomputed', name: 'precomputed', params: {}, evaluate };
}

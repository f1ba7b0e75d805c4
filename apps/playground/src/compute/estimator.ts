import { builtin, defineKernel, type Kernel, type Vector } from '@svm/kernels';
import { nuSvc, nuSvr, oneClass, svc, svr, type Estimator } from '@svm/model';
import { interiorPoint, projectedGradient } from '@svm/qp';
import type { Settings } from '../state/settings.js';
import { ESTIMATOR_NAMES, estimatorParams, kernelParams, SOLVER_NAMES } from './recipe.js';

const ESTIMATORS = { svc, nuSvc, svr, nuSvr, oneClass };
const SOLVERS = { interiorPoint, projectedGradient };

/** The chosen kernel or, given the source of a function, the visitor's own. */
export function kernelOf(settings: Settings, custom?: string): Kernel {
  return custom === undefined ? builtin(settings.kernel, kernelParams(settings)) : compile(custom);
}

export function estimatorOf(settings: Settings, custom?: string): Estimator {
  const { type, solver } = settings;
  return (ESTIMATORS[ESTIMATOR_NAMES[type]] as (options: object) => Estimator)({
    kernel: kernelOf(settings, custom),
    ...estimatorParams(settings),
    ...(solver !== 'smo' && { solver: SOLVERS[SOLVER_NAMES[solver]]() }),
  });
}

function compile(source: string): Kernel {
  const expected = 'Write one function of two points, such as (a, b) => a[0] * b[0].';
  let compute: unknown;
  try {
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- the visitor asked to run this
    compute = (new Function(`'use strict'; return (${source}\n);`) as () => unknown)();
  } catch (cause) {
    throw new SyntaxError(`${String(cause)}. ${expected}`, { cause });
  }
  if (typeof compute !== 'function') throw new TypeError(expected);
  const call = compute as (a: Vector, b: Vector) => unknown;
  return defineKernel('mine', (a: Vector, b: Vector) => {
    const value = call(a, b);
    if (Number.isFinite(value)) return value as number;
    const shown = typeof value === 'string' ? 'text' : String(value);
    const [first, second] = [a, b].map((point) =>
      Array.from(point, (x) => +x.toFixed(3)).join(', '),
    );
    throw new RangeError(
      `Your kernel returned ${shown} for a = [${first}] and b = [${second}]. It must return a finite number.`,
    );
  });
}

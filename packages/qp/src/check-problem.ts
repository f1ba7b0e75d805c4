import { checkFinite, checkVector } from './check-vector.js';
import { denseOperator } from './dense-operator.js';
import type { Equality, Operator, Problem } from './problem.js';

/** A validated problem in one form. Its arrays may be the caller's: never write to them. */
export interface CheckedProblem extends Problem {
  readonly size: number;
  readonly Q: Operator;
  readonly p: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly equalities: readonly { readonly a: Float64Array; readonly b: number }[];
}

/**
 * Validates a problem and returns it in one form, copying no `Float64Array`. A lower bound above
 * its upper bound is no error: a solver reports it as `infeasible`.
 */
export function checkProblem(problem: Problem): CheckedProblem {
  if (typeof problem !== 'object' || problem === null) {
    throw new TypeError('A problem must be an object: { Q, p, lower, upper, equalities? }.');
  }
  const Q = checkMatrix(problem.Q);
  const size = Q.size;
  return {
    size,
    Q,
    p: checkFinite('p', problem.p, size),
    lower: checkVector('lower', problem.lower, size, -Infinity),
    upper: checkVector('upper', problem.upper, size, Infinity),
    equalities: checkEqualities(problem.equalities ?? [], size),
  };
}

function checkMatrix(Q: Problem['Q']): Operator {
  if (Array.isArray(Q)) return denseOperator(Q);
  const operator = Q as Operator | undefined;
  for (const method of ['diagonal', 'row', 'multiply'] as const) {
    if (typeof operator?.[method] !== 'function') {
      throw new TypeError(`Q must be an array of rows or an operator, but it has no ${method}().`);
    }
  }
  const { size } = operator!;
  if (!Number.isInteger(size) || size < 0) {
    throw new RangeError(`Q.size must be a whole number, but it is ${size}.`);
  }
  return operator!;
}

function checkEqualities(list: readonly Equality[], size: number): CheckedProblem['equalities'] {
  if (!Array.isArray(list)) throw new TypeError('equalities must be an array of { a, b }.');
  return Array.from(list, (equality: Equality | undefined, k) => {
    if (typeof equality?.b !== 'number') {
      throw new TypeError(`equalities[${k}] must be { a, b }, where b is a number.`);
    }
    const { a, b } = equality;
    if (!Number.isFinite(b)) {
      throw new RangeError(`equalities[${k}].b must be finite, but it is ${b}.`);
    }
    return { a: checkFinite(`equalities[${k}].a`, a, size), b };
  });
}

import { paramNames, refuseUnknown, withParams, type Kernel, type Params } from '@svm/kernels';
import type { Estimator } from '../../estimator/estimator.js';
import { isClassifier } from '../../problem/kinds.js';

/** One setting to try. */
export interface Candidate {
  readonly params: Params;
  readonly estimator: Estimator<unknown>;
}

const FOR_ALL = ['kernel', 'standardize', 'tolerance', 'solver'];
const FOR_CLASSIFIERS = ['classWeight', 'multiclass', 'probability'];

/** The formulation's own parameters: some of C, nu and epsilon. */
export function ownNames({ reduction }: Estimator<unknown>): string[] {
  return Object.keys(reduction.defaults(1));
}

/** The options, other than its own parameters, that a search may vary. */
export function optionNames({ type }: Estimator<unknown>): string[] {
  return isClassifier(type) ? [...FOR_ALL, ...FOR_CLASSIFIERS] : FOR_ALL;
}

/** Applies `params` to the estimator or to its kernel, as their names say. */
export function candidateOf(base: Estimator<unknown>, params: Params): Candidate {
  const names = [...ownNames(base), ...optionNames(base)];
  const entries = Object.entries(params);
  const estimator = base.with(Object.fromEntries(entries.filter(([key]) => names.includes(key))));
  const kernel: Kernel<unknown> = estimator.options.kernel;
  refuseUnknown(`a search with the kernel "${kernel.name}"`, params, [
    ...paramNames(kernel),
    ...names,
  ]);
  const rest = entries.filter(([key]) => !names.includes(key));
  if (rest.length === 0) return { params, estimator };
  const changed = withParams(kernel, Object.fromEntries(rest));
  return { params, estimator: estimator.with({ kernel: changed }) };
}

/** Splits candidates into groups that agree on every parameter that `matters`, keeping their order. */
export function groupBy<Member extends Candidate>(
  candidates: readonly Member[],
  matters: (name: string) => boolean,
): Member[][] {
  const ids = new Map<unknown, number>();
  const idOf = (value: unknown): number => ids.get(value) ?? ids.set(value, ids.size).size - 1;
  const groups = new Map<string, Member[]>();
  for (const candidate of candidates) {
    const names = Object.keys(candidate.params).filter(matters).sort();
    const key = String(names.map((name) => [idOf(name), idOf(candidate.params[name])]));
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(candidate);
  }
  return [...groups.values()];
}

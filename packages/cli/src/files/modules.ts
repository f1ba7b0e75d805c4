import { builtin, checkKernel, defineKernel, withParams, type Kernel } from '@svm/kernels';
import { interiorPoint, projectedGradient, type Solver } from '@svm/qp';
import { smo } from '@svm/smo';
import { statSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { aboutFile } from './input.js';

/** The path in a flag that takes a name or a module, if it is one. */
export function modulePath(flag: string | undefined): string | undefined {
  return flag !== undefined && /[/\\]|\.[cm]?[jt]s$/.test(flag) ? flag : undefined;
}

/** The module's default export, or its only one. */
async function loadExport(path: string): Promise<unknown> {
  statSync(path);
  const exported = (await import(pathToFileURL(resolve(path)).href)) as Record<string, unknown>;
  const values = Object.values(exported);
  return (
    exported.default ??
    exported.kernel ??
    exported.solver ??
    (values.length === 1 ? values[0] : undefined)
  );
}

/** A user's kernel. A plain function of two items takes its file's name. */
export function loadKernel(path: string): Promise<Kernel<never>> {
  return aboutFile(path, async () => {
    const exported = await loadExport(path);
    if (typeof exported === 'function') {
      return defineKernel(parse(path).name, exported as (a: never, b: never) => number);
    }
    checkKernel(exported);
    return exported as Kernel<never>;
  });
}

export interface KernelFlags {
  readonly kernel?: string;
  readonly gamma?: number;
  readonly degree?: number;
  readonly coef0?: number;
}

export async function chooseKernel({
  kernel = 'rbf',
  gamma,
  degree,
  coef0,
}: KernelFlags): Promise<Kernel<never>> {
  const given = Object.entries({ gamma, degree, coef0 }).filter(([, value]) => value !== undefined);
  const name = kernel.toLowerCase().replace(/^poly$/, 'polynomial') as Parameters<
    typeof builtin
  >[0];
  const chosen = modulePath(kernel) ? await loadKernel(kernel) : (builtin(name) as Kernel<never>);
  return withParams(chosen, Object.fromEntries(given));
}

const SOLVERS: Readonly<Record<string, () => Solver>> = {
  smo,
  'interior-point': interiorPoint,
  'projected-gradient': projectedGradient,
};

export async function chooseSolver(name: string | undefined): Promise<Solver | undefined> {
  if (name === undefined) return undefined;
  if (modulePath(name)) {
    return aboutFile(name, async () => {
      const solver = (await loadExport(name)) as Partial<Solver> | undefined;
      if (typeof solver?.solve === 'function') return solver as Solver;
      throw new Error('The default export must be a solver: { name, solve(problem, options) }.');
    });
  }
  if (Object.hasOwn(SOLVERS, name)) return SOLVERS[name]();
  throw new Error(
    `There is no solver "${name}". Use ${Object.keys(SOLVERS).join(', ')} or ./module.js.`,
  );
}

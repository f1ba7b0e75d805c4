import { builtin, combine, defineKernel, precomputed } from '@svm/kernels';
import type { BuiltinKernel, CombinedKernel, Kernel } from '@svm/kernels';
import { expect } from '../fitted/check-state.js';
import { show } from '../problem/labels.js';
import { defined, list, record, text } from './fields.js';
import { jsonCopy } from './json-copy.js';

/** A kernel by name. No code is ever saved. */
export interface SavedKernel {
  readonly kind: Kernel['kind'];
  readonly name: string;
  readonly params: Readonly<Record<string, unknown>>;
  readonly parts?: readonly SavedKernel[];
}

const DEEPEST = 200;

/** The kernel's names and parameters. */
export function saveKernel<Item>(kernel: Kernel<Item>): SavedKernel {
  const { kind, name } = kernel;
  const params = jsonCopy(
    defined(kernel.params),
    (what) => `the params of kernel "${name}" hold ${what}, which JSON would damage`,
  );
  return {
    kind,
    name,
    params,
    ...(kind === 'combined' && { parts: kernel.parts.map(saveKernel) }),
  };
}

/** Undoes `saveKernel`. A custom kernel's function comes from `known`, and its parameters from the file. */
export function loadKernel<Item>(
  saved: unknown,
  known: readonly Kernel<Item>[],
  depth = 0,
): Kernel<Item> {
  const fields = record(saved, 'kernel');
  const name = text(fields.name, "a kernel's name");
  const params = record(fields.params, "a kernel's params");
  if (fields.kind === 'builtin')
    return builtin(name as BuiltinKernel['name'], params) as Kernel<Item>;
  if (fields.kind === 'precomputed') return precomputed() as Kernel<Item>;
  if (fields.kind === 'combined') {
    expect(depth < DEEPEST, `its kernels are nested over ${DEEPEST} deep`);
    const parts = list(fields.parts, "a kernel's parts").map((part) =>
      loadKernel(part, known, depth + 1),
    );
    return combine(name as CombinedKernel<Item>['name'], parts, { ...params });
  }
  expect(fields.kind === 'custom', `${show(fields.kind)} is not a kind of kernel`);
  const match = known.find((kernel) => kernel.kind === 'custom' && kernel.name === name);
  if (match?.kind !== 'custom') {
    throw new RangeError(
      `the model needs the custom kernel ${show(name)}; give it as loadModel(json, { kernels: [kernel] })`,
    );
  }
  const { compute, encode, decode } = match;
  return defineKernel(name, compute, { params: { ...match.params, ...params }, encode, decode });
}

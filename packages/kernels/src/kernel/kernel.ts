import type { Vector } from '../matrix/matrix.js';

/** A kernel's named settings, which a search may vary. */
export type Params = Readonly<Record<string, unknown>>;

interface Common<Item> {
  readonly name: string;
  /** K(a, b) in float64. */
  evaluate(this: void, a: Item, b: Item): number;
}

/** A function of a dot product or a distance. */
export interface BuiltinKernel<Item = Vector> extends Common<Item> {
  readonly kind: 'builtin';
  readonly name: 'linear' | 'polynomial' | 'rbf' | 'sigmoid' | 'laplacian';
  /** Every setting that the kernel takes is a key; an omitted gamma is `undefined`. */
  readonly params: { readonly gamma?: number; readonly degree?: number; readonly coef0?: number };
}

/** A user's function, from `defineKernel`. */
export interface CustomKernel<Item> extends Common<Item> {
  readonly kind: 'custom';
  readonly params: Params;
  compute(this: void, a: Item, b: Item, params: Params): number;
  encode?(this: void, item: Item): unknown;
  decode?(this: void, saved: unknown): Item;
}

/** A kernel made of others. */
export interface CombinedKernel<Item> extends Common<Item> {
  readonly kind: 'combined';
  readonly name: 'sum' | 'product' | 'scale' | 'normalize';
  readonly params: { readonly factor?: number };
  readonly parts: readonly Kernel<Item>[];
}

/** Says that the rows already hold kernel values. */
export interface PrecomputedKernel<Item = Vector> extends Common<Item> {
  readonly kind: 'precomputed';
  readonly params: Params;
}

/** A similarity between two items, which by default are rows of numbers. */
export type Kernel<Item = Vector> =
  BuiltinKernel<Item> | CustomKernel<Item> | CombinedKernel<Item> | PrecomputedKernel<Item>;

/** Throws unless `value` is shaped like a kernel. */
export function checkKernel(value: unknown): void {
  const kernel = value as Kernel | undefined;
  if (typeof kernel?.evaluate !== 'function' || typeof kernel.kind !== 'string') {
    throw new TypeError('a kernel must be the result of a call such as rbf() or defineKernel()');
  }
}

/** The built-in, custom and precomputed kernels that `kernel` is made of. */
export function leaves<Item>(kernel: Kernel<Item>): Kernel<Item>[] {
  return kernel.kind === 'combined' ? kernel.parts.flatMap(leaves) : [kernel];
}

/** Throws when `options` has a key outside `known`. */
export function refuseUnknown(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError(`${owner} takes an object of options, not ${String(options)}`);
  }
  for (const key of Object.keys(options)) {
    if (known.includes(key)) continue;
    throw new TypeError(`${owner} has no option "${key}"; it takes ${known.join(', ') || 'none'}`);
  }
}

import { checkKernel } from './kernel.js';
import type { CombinedKernel, Kernel } from './kernel.js';

type Name = CombinedKernel<unknown>['name'];

/** 1 / √K(x, x), or 0 for an item that the kernel maps to the origin. */
export function normalizer(selfValue: number): number {
  return selfValue > 0 ? 1 / Math.sqrt(selfValue) : 0;
}

/** Joins the parts' functions as a sum, product or scaling says. */
export function join<A>(
  { name, params }: Pick<CombinedKernel<unknown>, 'name' | 'params'>,
  parts: readonly ((a: A, b: A) => number)[],
): (a: A, b: A) => number {
  if (name === 'sum') return (a, b) => parts.reduce((total, part) => total + part(a, b), 0);
  return (a, b) => parts.reduce((total, part) => total * part(a, b), params.factor ?? 1);
}

/** The combination of a given name, as read from a file. Only `scale` has a parameter, `factor`. */
export function combine<Item>(
  name: Name,
  parts: readonly Kernel<Item>[],
  params: { readonly factor?: number } = {},
): CombinedKernel<Item> {
  const single = name === 'scale' || name === 'normalize';
  if (!single && name !== 'sum' && name !== 'product') {
    throw new RangeError(`there is no combination of kernels named "${String(name)}"`);
  }
  if (single ? parts.length !== 1 : parts.length === 0) {
    throw new RangeError(`${name}() needs ${single ? 'exactly' : 'at least'} one kernel`);
  }
  parts.forEach(checkKernel);
  if (parts.some((part) => part.kind === 'precomputed')) {
    throw new TypeError(`${name}() cannot take precomputed(); combine the matrices instead`);
  }
  refuseFactor(name, params.factor);
  const functions = parts.map((part) => part.evaluate);
  const [only] = functions;
  const evaluate =
    name === 'normalize'
      ? (a: Item, b: Item): number => only(a, b) * (normalizer(only(a, a)) * normalizer(only(b, b)))
      : join({ name, params }, functions);
  return { kind: 'combined', name, params, parts, evaluate };
}

function refuseFactor(name: Name, factor: number | undefined): void {
  const valid = name === 'scale' ? Number.isFinite(factor) && factor! > 0 : factor === undefined;
  if (!valid) throw new RangeError(`${name}() cannot take the factor ${factor}`);
}

/** K₁ + K₂ + … */
export function sum<Item>(...parts: Kernel<Item>[]): CombinedKernel<Item> {
  return combine('sum', parts);
}

/** K₁ · K₂ · … */
export function product<Item>(...parts: Kernel<Item>[]): CombinedKernel<Item> {
  return combine('product', parts);
}

/** factor · K, for a positive factor. */
export function scale<Item>(kernel: Kernel<Item>, factor: number): CombinedKernel<Item> {
  return combine('scale', [kernel], { factor });
}

/** K(x, z) / √(K(x, x) K(z, z)), and 0 where K(x, x) is not positive. */
export function normalize<Item>(kernel: Kernel<Item>): CombinedKernel<Item> {
  return combine('normalize', [kernel]);
}

import { refuseUnknown } from './kernel.js';
import type { CustomKernel, Params } from './kernel.js';

/** The optional parts of a custom kernel. */
export interface CustomOptions<Item, Settings, Saved> {
  /** Handed to the function on every call; a search may vary them. Default: none. */
  readonly params?: Settings;
  /** Turns an item that JSON would damage, such as a Set, into one that it keeps. */
  readonly encode?: (item: Item) => Saved;
  /** Undoes `encode`. */
  readonly decode?: (saved: Saved) => Item;
}

/** Makes a kernel from a symmetric function over any item type. Saved models refer to it by `name`. */
export function defineKernel<Item, Settings extends Params = Params, Saved = unknown>(
  name: string,
  compute: (a: Item, b: Item, params: Settings) => number,
  options: CustomOptions<Item, Settings, Saved> = {},
): CustomKernel<Item> {
  if (typeof name !== 'string' || name === '' || typeof compute !== 'function') {
    throw new TypeError('defineKernel() takes a name, then a function of two items');
  }
  refuseUnknown('defineKernel()', options, ['params', 'encode', 'decode']);
  const { encode, decode } = options;
  if (!encode !== !decode) throw new TypeError(`kernel "${name}" needs both encode and decode`);
  const params = { ...options.params } as Settings;
  const evaluate = (a: Item, b: Item): number => compute(a, b, params);
  return { kind: 'custom', name, params, compute, encode, decode, evaluate };
}

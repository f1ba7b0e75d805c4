import { toData } from '../kernel/data.js';
import type { Data, Rows } from '../kernel/data.js';
import { refuseUnknown } from '../kernel/kernel.js';
import type { Kernel } from '../kernel/kernel.js';
import { resolveKernel } from '../kernel/params.js';
import { pointwise } from '../kernel/pointwise.js';
import type { Pairwise } from '../kernel/pointwise.js';
import type { Vector } from '../matrix/matrix.js';
import { nodeThreads } from '../runtime/board.js';
import { Session } from './lease.js';
import type { Lease, Source } from './lease.js';
import { cacheValues } from './value-cache.js';

/** The resources of a Gram operator. Only `simd` can change a result, and that by rounding. */
export interface GramOptions {
  /** Default: every core, up to 16. */
  readonly threads?: number;
  /** The budget for cached values. Default: 1,000 in Node and 256 in a browser. */
  readonly memoryMB?: number;
  /** False does the arithmetic in plain JavaScript. Default: true. */
  readonly simd?: boolean;
  /** Says that many problems will be solved on it, so that it is stored whole if it fits. Default: false. */
  readonly reuse?: boolean;
  /** Says that X has just come from `toData`, so that it is not read through again. Default: false. */
  readonly checked?: boolean;
}

/** The matrix of K(xᵢ, xⱼ), computed as it is read. Its plain methods are in float64. */
export interface Gram<Item = Vector> {
  readonly size: number;
  /** With every default filled in. */
  readonly kernel: Kernel<Item>;
  readonly data: Data<Item>;
  value(this: void, i: number, j: number): number;
  diagonal(): Float64Array;
  row(i: number, out: Float64Array): void;
  multiply(x: ArrayLike<number>, out: Float64Array): void;
  /** Another kernel on the same rows, within the same budget. While leased they share distances. */
  withKernel(kernel: Kernel<Item>): Gram<Item>;
  /** Opens the SIMD path. Solves made while a lease is held share the packed data. */
  lease(): Lease;
}

/** A lazy Gram operator that owns its cache. There is nothing to free. */
export function gram<Item>(
  kernel: Kernel<Item>,
  X: Rows<Item> | Data<Item>,
  options: GramOptions = {},
): Gram<Item> {
  refuseUnknown('gram()', options, ['threads', 'memoryMB', 'simd', 'reuse', 'checked']);
  const { threads, memoryMB = nodeThreads() ? 1000 : 256, simd = true, reuse = false } = options;
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= 256)) {
    throw new RangeError(`threads must be a whole number from 1 to 256, not ${threads}`);
  }
  if (!(memoryMB > 0)) throw new RangeError(`memoryMB must be positive, not ${memoryMB}`);
  const bytes = memoryMB * 2 ** 20;
  const session = new Session(bytes, threads, simd);
  const data = options.checked ? (X as Data<Item>) : toData(kernel, X);
  const size = data.rows;

  function operatorOf(given: Kernel<Item>, sibling: boolean): Gram<Item> {
    const kernel = resolveKernel(given, data);
    const exact = pointwise(kernel, data)(data);
    // One order of arguments, so that rounding in a user's function cannot break the symmetry.
    const symmetric: Pairwise = (i, j) => (i < j ? exact(j, i) : exact(i, j));
    let cached: Pairwise | undefined = data.kind === 'precomputed' ? symmetric : undefined;
    const value: Pairwise = (i, j) => (cached ??= cacheValues(symmetric, size, bytes / 2))(i, j);
    const source = { kernel, data, value, reuse, sibling } as Source;
    let diagonal: Float64Array | undefined;
    return {
      size,
      kernel,
      data,
      value,
      diagonal: () => (diagonal ??= new Float64Array(size).map((_, i) => exact(i, i))).slice(),
      row(i, out) {
        for (let j = 0; j < size; j++) out[j] = value(i, j);
      },
      multiply(x, out) {
        out.fill(0);
        for (let i = 0; i < size; i++) {
          if (x[i] !== 0) for (let j = 0; j < size; j++) out[j] += x[i] * value(i, j);
        }
      },
      withKernel: (other) => operatorOf(other, true),
      lease: () => session.lease(source),
    };
  }
  return operatorOf(kernel, false);
}

/** True for an operator made by `gram`, in any copy of this package. */
export function isGram(operator: object): operator is Gram<unknown> {
  return 'lease' in operator && 'kernel' in operator;
}

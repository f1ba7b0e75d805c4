import { columnMoments, compactColumns } from '../matrix/columns.js';
import { isMatrix } from '../matrix/convert.js';
import type { Vector } from '../matrix/matrix.js';
import { builtin } from './builtin.js';
import { combine } from './combine.js';
import { defineKernel } from './custom.js';
import type { Data } from './data.js';
import { refuseUnknown } from './kernel.js';
import type { Kernel, Params } from './kernel.js';

/** Rebuilds a kernel with the changes that `choose` gives for each of its parts. */
function rebuild<Item>(kernel: Kernel<Item>, choose: (part: Kernel<Item>) => Params): Kernel<Item> {
  const params: Params = { ...kernel.params, ...choose(kernel) };
  if (kernel.kind === 'builtin') return builtin(kernel.name, params) as Kernel<Item>;
  if (kernel.kind === 'precomputed') return kernel;
  if (kernel.kind === 'custom') {
    const { name, compute, encode, decode } = kernel;
    return defineKernel(name, compute, { params, encode, decode });
  }
  const parts = kernel.parts.map((part) => rebuild(part, choose));
  return combine(kernel.name, parts, params);
}

/** The names that `withParams` accepts for this kernel. */
export function paramNames<Item>(kernel: Kernel<Item>): string[] {
  const inner = kernel.kind === 'combined' ? kernel.parts.flatMap(paramNames) : [];
  return [...new Set([...Object.keys(kernel.params), ...inner])];
}

/** The kernel with some parameters changed, in every part that has them. */
export function withParams<Item>(kernel: Kernel<Item>, params: Params): Kernel<Item> {
  refuseUnknown(`kernel "${kernel.name}"`, params, paramNames(kernel));
  return rebuild(kernel, (part) =>
    Object.fromEntries(Object.entries(params).filter(([key]) => Object.hasOwn(part.params, key))),
  );
}

/** Fills in each omitted gamma from the data. `weights` (default 1) count as repeats of a row. */
export function resolveKernel<Item>(
  kernel: Kernel<Item>,
  data: Data<Item>,
  weights?: Vector,
): Kernel<Item> {
  let variances: Float64Array | undefined;
  return rebuild(kernel, (part) => {
    if (part.kind !== 'builtin' || part.name === 'linear' || !isMatrix(data)) return {};
    if (part.params.gamma !== undefined) return {};
    const matrix = data.kind === 'csr' ? compactColumns(data).matrix : data;
    variances ??= columnMoments(matrix, weights).variance;
    const spreads = part.name === 'laplacian' ? variances.map(Math.sqrt) : variances;
    const total = spreads.reduce((sum, spread) => sum + spread, 0);
    if (!(total < Infinity)) throw new RangeError('the values of X overflow when squared');
    return { gamma: 1 / total < Infinity ? 1 / total : 1 };
  });
}

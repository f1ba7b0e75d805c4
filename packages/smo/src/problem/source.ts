import { scalarTiles, Workspace } from '@svm/kernels/runtime';
import type { Lease, MeasuredTiles, Precision, Steps } from '@svm/kernels/runtime';
import type { Operator } from '@svm/qp';
import program from '../embedded/smo.generated.js';
import type { SignedForm } from './signed-form.js';

/** Where a solve gets its values of K and its memory. */
export type Source = Omit<Lease, 'shared' | 'width'>;

const CACHE_BYTES = 2 ** 28;

/** The Gram's own tiles, or else tiles read from the rows of Q. */
export function openSource({ gram, origin, scale }: SignedForm, Q: Operator): Source {
  if (gram) return gram.lease();
  const workspace = Workspace.acquire(program, 1);
  const values = new Float64Array(Q.size);
  let loaded = -1;
  function value(row: number, column: number): number {
    const [i, j] = [origin[row], origin[column]];
    if (i < 0 || j < 0) return 0;
    if (loaded !== i) Q.row((loaded = i), values);
    return values[j] / (scale[i] * scale[j]);
  }
  function* ready(tiles: MeasuredTiles): Steps<MeasuredTiles> {
    yield;
    return tiles;
  }
  return {
    workspace,
    rowBytes: 0,
    cacheBytes: () => CACHE_BYTES,
    *tiles(precision: Precision) {
      return precision === 'float64' ? yield* ready(scalarTiles(value)) : undefined;
    },
    subset: (rows) => ready(scalarTiles((i, j) => value(rows[i], rows[j]))),
    release: () => workspace.release(),
  };
}

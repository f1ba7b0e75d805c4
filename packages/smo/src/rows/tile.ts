// Brings the square tile of a working set up to date. It is symmetric, so half of it is copied.
import type { Floats } from '@svm/kernels';
import { range } from '@svm/kernels';
import { packedOffsets, strideFor } from '@svm/kernels/runtime';
import type { Steps } from '@svm/kernels/runtime';
import { pickRows } from '../arrays.js';
import { DEAR } from './row-cache.js';
import type { RowCache } from './row-cache.js';
import { copyBlock } from './row-loops.js';

/** About how long copying a value across the diagonal takes, in nanoseconds. */
const MIRROR_NS = 1;

/** Position k stands for `rows[k]` of the cache. The rows and columns at `fresh`, ascending, are out of date. */
export function* fillTile(
  cache: RowCache,
  { tile, stride }: { tile: Floats; stride: number },
  rows: Int32Array,
  fresh: Int32Array,
): Steps {
  if (fresh.length === 0) return;
  const { workspace, tiles } = cache;
  const size = rows.length;
  const starts = packedOffsets(size, stride);
  if (fresh.length * MIRROR_NS > 2 * (size - fresh.length) * tiles.cost) {
    return yield* cache.fillBlock(rows, rows, tile, starts);
  }
  const freshRows = pickRows(rows, fresh);
  const freshStarts = pickRows(starts, fresh);
  if (tiles.cost <= DEAR) {
    yield* cache.fillBlock(freshRows, rows, tile, freshStarts);
  } else {
    // Most newcomers will move, and so need their whole rows, which may cost little more than a part.
    if (3 * (tiles.rowCost ?? 0) > cache.stride * tiles.cost) yield* cache.prefetch(freshRows);
    // A row that is not cached yet is mostly there as a column of those that are.
    const missing = yield* cache.copyCached(freshRows, rows, tile, freshStarts);
    const width = strideFor(missing.length);
    const block = workspace.alloc(tiles.Values, size * width);
    const blockStarts = packedOffsets(size, width);
    if (missing.length > 0) {
      yield* cache.fillBlock(rows, pickRows(freshRows, missing), block, blockStarts);
    }
    yield* copyBlock(
      workspace,
      { values: block, rows: range(missing.length), columns: blockStarts },
      { values: tile, rows: pickRows(freshStarts, missing), columns: range(size) },
    );
    workspace.free(block);
  }
  const kept = new Int32Array(size - fresh.length);
  listOthers(fresh, kept);
  yield* copyBlock(
    workspace,
    { values: tile, rows: kept, columns: freshStarts },
    { values: tile, rows: pickRows(starts, kept), columns: fresh },
  );
}

/** Fills `others` with the first numbers that an ascending list lacks. */
function listOthers(list: Int32Array, others: Int32Array): void {
  for (let k = 0, next = 0; k - next < others.length; k++) {
    if (next < list.length && list[next] === k) next++;
    else others[k - next] = k;
  }
}

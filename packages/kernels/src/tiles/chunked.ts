import type { Floats } from '../matrix/matrix.js';
import { lanes } from '../runtime/steps.js';
import type { Steps } from '../runtime/steps.js';
import { strideFor } from './tiles.js';
import type { Columns, Tiles } from './tiles.js';

/** Packed columns are another copy of the data, so no more than this is kept. */
const PACKED_BYTES = 2 ** 27;

/** The same tiles, which pack very many columns a chunk at a time, again for each block of rows. */
export function chunked(tiles: Tiles): Tiles {
  function* columns(index: Int32Array): Steps<Columns> {
    const most = strideFor(PACKED_BYTES / lanes() / tiles.columnBytes);
    if (index.length <= most) return yield* tiles.columns(index);
    const chunk = strideFor(most / 8);
    function* fill(rows: Int32Array, out: Floats, offsets: Int32Array): Steps {
      for (let first = 0; first < index.length; first += chunk) {
        const part = yield* tiles.columns(index.subarray(first, first + chunk));
        const shifted = offsets.map((offset) => offset + first);
        yield* part.fill(rows, out, shifted);
        part.free();
      }
    }
    return { stride: strideFor(index.length), fill, free: () => undefined };
  }
  return { ...tiles, columns };
}

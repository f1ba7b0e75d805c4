import type { DenseMatrix, Matrix } from '../../matrix/matrix.js';
import { PRODUCT_INT16 } from '../loops.js';
import { snapRow } from './grid.js';
import type { Grid } from './grid.js';
import { FULL_SAVING, PANEL_NS } from './listing.js';
import type { Entries, Listing } from './listing.js';
import { RowReader } from './row-reader.js';

/** The share of neighbouring pairs that are not both zero, as they are in an image's background. */
export function pairDensity({ values }: DenseMatrix): number {
  let count = 0;
  for (let at = 1; at < values.length; at += 2) if (values[at - 1] || values[at]) count++;
  return (2 * count) / values.length;
}

/** Lists rows on a grid, two 16-bit values to an entry. With a `share` under 1, pairs of zeros are left out. */
export function pairListing(grid: Grid, share: number): Listing {
  const width = grid.centre.length;
  const common = Math.ceil(width / 2);
  const full = share === 1;
  const pairs = new Int32Array(common);
  const halves = new Int16Array(pairs.buffer);

  function open(source: Matrix): ReturnType<Listing['open']> {
    const reader = new RowReader(source, width);
    function list(row: number, { starts, features, values, terms }: Entries): number {
      reader.seek(row);
      const length = (terms[row] = snapRow(grid, reader, halves));
      let next = starts[2 * row];
      for (let pair = 0; pair < common; pair++) {
        if (!full) features[next] = pair;
        values[next] = pairs[pair];
        next += full ? 1 : +(pairs[pair] !== 0);
      }
      starts[2 * row + 1] = starts[2 * row + 2] = next;
      return length;
    }
    return { room: source.rows * common, list };
  }

  const cost = 4 * PANEL_NS * common * (full ? FULL_SAVING : share);
  return { op: PRODUCT_INT16, full, common, cost, unit: grid.step ** 2, open };
}

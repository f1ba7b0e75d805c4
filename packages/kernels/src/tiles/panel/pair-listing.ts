import type { DenseMatrix, Matrix } from '../../matrix/matrix.js';
import { snapRow } from '../grid.js';
import type { Grid } from '../grid.js';
import { PRODUCT_INT16 } from '../loops.js';
import { RowReader } from '../row-reader.js';
import { PANEL_NS } from './listing.js';
import type { Entries, Listing } from './listing.js';

/** Lists rows on a grid two 16-bit values to an entry, less the pairs of zeros, as in an image's background. */
export function pairListing(sample: DenseMatrix, grid: Grid): Listing {
  const common = Math.ceil(sample.cols / 2);
  const pairs = new Int32Array(common);
  const halves = new Int16Array(pairs.buffer);

  function open(source: Matrix): ReturnType<Listing['open']> {
    const reader = new RowReader(source, sample.cols);
    function list(row: number, { starts, features, values, terms }: Entries): number {
      reader.seek(row);
      const length = snapRow(grid, reader, halves, 0);
      let next = starts[2 * row];
      for (let pair = 0; pair < common; pair++) {
        features[next] = pair;
        values[next] = pairs[pair];
        next += +(pairs[pair] !== 0);
      }
      starts[2 * row + 1] = starts[2 * row + 2] = next;
      terms[row] = length;
      return length;
    }
    return { room: source.rows * common, list };
  }

  let listed = 0;
  for (let at = 1; at < sample.values.length; at += 2) {
    if (sample.values[at - 1] !== 0 || sample.values[at] !== 0) listed++;
  }
  const cost = (3 * PANEL_NS * listed) / sample.rows;
  return { op: PRODUCT_INT16, common, rare: 0, rarePerRow: 0, cost, unit: grid.step ** 2, open };
}

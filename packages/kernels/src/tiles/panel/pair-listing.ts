import { toDense } from '../../matrix/convert.js';
import type { DenseMatrix } from '../../matrix/matrix.js';
import { PRODUCT_INT16 } from '../loops.js';
import { LONGEST_ROW } from './grid.js';
import type { Grid } from './grid.js';
import { FULL_SAVING, PANEL_NS } from './listing.js';
import type { Listing } from './listing.js';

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
  const cost = 4 * PANEL_NS * common * (full ? FULL_SAVING : share);
  return {
    op: PRODUCT_INT16,
    full,
    common,
    cost,
    unit: grid.step ** 2,
    loop: 'listPairs',
    operands: [grid.centre, width, +full, 1 / grid.step, grid.slack, LONGEST_ROW ** 2],
    room: ({ rows }) => rows * common,
    convert: (batch) => toDense(batch, width),
  };
}

import { toDense } from '../../matrix/convert.js';
import type { DenseMatrix } from '../../matrix/matrix.js';
import { ABSOLUTE, PRODUCT, SQUARED } from '../loops.js';
import type { Recipe } from '../loops.js';
import { FULL_SAVING, PANEL_NS } from './listing.js';
import type { Listing } from './listing.js';

/** Past this typical exponent for a row's own length, ‖x‖² + ‖z‖² − 2xᵀz cancels too many digits. */
const SHORT_ROWS = 8;
/** From this width on, a product saves too much to give up for those digits. */
const WIDE = 64;

/** The value that most of a column's rows share, if there is one. */
function majority({ values, rows, cols }: DenseMatrix, column: number): number | undefined {
  let leader = 0;
  let count = 0;
  for (let at = column, lead = 0; at < values.length; at += cols) {
    if (lead === 0) leader = values[at];
    lead += values[at] === leader ? 1 : -1;
  }
  for (let at = column; at < values.length; at += cols) if (values[at] === leader) count++;
  return 2 * count > rows ? leader : undefined;
}

/**
 * Lists rows less a centre. Where a distance can come from a product, a column is centred on its
 * usual value, so that standardised one-hot columns are zeros again and need no entry. Otherwise
 * distances are sums of differences, which never cancel.
 */
export function denseListing(recipe: Recipe, sample: DenseMatrix, mean: Float64Array): Listing {
  const { measure, slope, shape } = recipe.formula;
  const size = recipe.Values.BYTES_PER_ELEMENT;
  const width = mean.length;
  const usual =
    measure === 'dot' ? mean : mean.map((value, column) => majority(sample, column) ?? value);
  let [perRow, length] = [0, 0];
  for (let at = 0; at < sample.values.length; at++) {
    const value = sample.values[at] - usual[at % width];
    if (value !== 0) perRow += 1 / sample.rows;
    length += (value * value) / sample.rows;
  }
  const short = shape === 'exp' && -slope * length < SHORT_ROWS;
  // A product is two operations to a difference's three, and its norms are a few more.
  const byProduct =
    measure === 'dot' || (measure === 'squared' && size === 4 && width > (short ? 10 : WIDE));
  const full = !byProduct || perRow > FULL_SAVING * width;
  const centre = full ? mean : usual;

  const op = byProduct ? PRODUCT : measure === 'squared' ? SQUARED : ABSOLUTE;
  const cost = (full ? (byProduct ? FULL_SAVING : 1) * width : perRow) * PANEL_NS * size;
  return {
    op,
    full,
    common: width,
    cost,
    loop: 'listDense',
    operands: [centre, width, +full, +byProduct],
    room: ({ rows }) => rows * width,
    convert: (batch) => toDense(batch, width),
  };
}

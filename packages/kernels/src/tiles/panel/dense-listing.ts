import type { DenseMatrix, Matrix } from '../../matrix/matrix.js';
import { ABSOLUTE, PRODUCT, SQUARED } from '../loops.js';
import type { Recipe } from '../loops.js';
import { RowReader } from './row-reader.js';
import { FULL_SAVING, PANEL_NS } from './listing.js';
import type { Entries, Listing } from './listing.js';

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

  function open(source: Matrix): ReturnType<Listing['open']> {
    const reader = new RowReader(source, width);
    function list(row: number, { starts, features, values, terms }: Entries): number {
      reader.seek(row);
      const { values: given, start } = reader;
      let next = starts[2 * row];
      let length = 0;
      for (let feature = 0; feature < width; feature++) {
        if (!full) features[next] = feature;
        values[next] = given[start + feature] - centre[feature];
        const value = values[next];
        length += value * value;
        next += full ? 1 : +(value !== 0);
      }
      starts[2 * row + 1] = starts[2 * row + 2] = next;
      terms[row] = (byProduct ? length : 0) + reader.beyond(measure);
      return length;
    }
    return { room: source.rows * width, list };
  }

  const op = byProduct ? PRODUCT : measure === 'squared' ? SQUARED : ABSOLUTE;
  const cost = (full ? (byProduct ? FULL_SAVING : 1) * width : perRow) * PANEL_NS * size;
  return { op, full, common: width, cost, open };
}

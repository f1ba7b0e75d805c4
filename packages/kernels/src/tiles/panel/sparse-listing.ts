import { compactColumns, findColumn } from '../../matrix/columns.js';
import { toSparse } from '../../matrix/convert.js';
import type { CsrMatrix, Matrix } from '../../matrix/matrix.js';
import { OVERLAP, PRODUCT } from '../loops.js';
import type { Recipe } from '../loops.js';
import { PANEL_NS } from './listing.js';
import type { Entries, Listing } from './listing.js';

/** The time of one posting. A feature in more than 1 row of 10 is quicker in the panel. */
const POSTING_NS = 0.9;
const COMMON_SHARE = 1 / 10;
/** A column's slot is its place in the panel, or ~place in the index. This place has no postings. */
const UNUSED = ~0;

function countColumns({ indices, cols }: CsrMatrix): Int32Array {
  const counts = new Int32Array(cols);
  for (let at = 0; at < indices.length; at++) counts[indices[at]]++;
  return counts;
}

function lengthOf(values: Entries['values'], at: number, end: number, absolute: boolean): number {
  let length = 0;
  for (; at < end; at++) length += absolute ? Math.abs(values[at]) : values[at] * values[at];
  return length;
}

/** Lists the non-zero values. Distances come from norms, so columns far from zero are centred. */
export function sparseListing(recipe: Recipe, training: Matrix): Listing {
  const { measure } = recipe.formula;
  const { matrix, columns } = compactColumns(toSparse(training));
  const counts = countColumns(matrix);
  const slots = new Int32Array(matrix.cols).fill(UNUSED);
  const nearlyFull = measure === 'dot' ? Infinity : 0.9 * matrix.rows;
  let [common, rare, rarePerRow, cost] = [0, 1, 0, 0];
  for (let column = 0; column < matrix.cols; column++) {
    if (counts[column] > nearlyFull) slots[column] = common++;
  }
  const centre = new Float64Array(common);
  for (let at = 0; common > 0 && at < matrix.indices.length; at++) {
    const column = matrix.indices[at];
    if (slots[column] >= 0) centre[slots[column]] += matrix.values[at] / counts[column];
  }
  for (let column = 0; column < matrix.cols; column++) {
    const share = counts[column] / matrix.rows;
    const inPanel = share > COMMON_SHARE;
    if (share > 0 && slots[column] === UNUSED) slots[column] = inPanel ? common++ : ~rare++;
    if (!inPanel) rarePerRow += share;
    cost += share * (inPanel ? PANEL_NS * recipe.Values.BYTES_PER_ELEMENT : share * POSTING_NS);
  }

  function open(source: Matrix): ReturnType<Listing['open']> {
    const {
      indices,
      indptr,
      rows,
      values: given,
    } = source === training ? matrix : toSparse(source);
    const renumbered = source === training ? undefined : columns;

    function list(row: number, { starts, features, values, terms }: Entries): number {
      const first = starts[2 * row];
      let next = first;
      let end = first + centre.length + indptr[row + 1] - indptr[row];
      for (let slot = 0; slot < centre.length; slot++, next++) {
        features[next] = slot;
        values[next] = -centre[slot];
      }
      // Common entries fill the row's room from the front and rare ones from the back, with no branch.
      let back = end;
      for (let at = indptr[row], last = indptr[row + 1]; at < last; at++) {
        const column = renumbered ? findColumn(renumbered, indices[at]) : indices[at];
        const slot = column >= 0 && column < slots.length ? slots[column] : UNUSED;
        if (slot >>> 0 < centre.length) {
          values[first + slot] = given[at] - centre[slot];
          continue;
        }
        const isRare = slot >> 31;
        back += isRare;
        const place = next + ((back - next) & isRare);
        next += isRare + 1;
        features[place] = slot ^ isRare;
        values[place] = given[at];
      }
      if (next < back) {
        features.copyWithin(next, back, end);
        values.copyWithin(next, back, end);
        end -= back - next;
      }
      starts[2 * row + 1] = next;
      starts[2 * row + 2] = end;
      return (terms[row] = lengthOf(values, first, end, measure === 'absolute'));
    }
    return { room: indices.length + rows * centre.length, list };
  }

  return { op: measure === 'absolute' ? OVERLAP : PRODUCT, common, rare, rarePerRow, cost, open };
}

import { compactColumns, findColumn } from '../../matrix/columns.js';
import { toSparse } from '../../matrix/convert.js';
import type { CsrMatrix, Matrix } from '../../matrix/matrix.js';
import { OVERLAP, PRODUCT } from '../loops.js';
import type { Recipe } from '../loops.js';
import { PANEL_NS } from './listing.js';
import type { Listing } from './listing.js';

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

  function convert(batch: Matrix): CsrMatrix {
    const sparse = toSparse(batch);
    if (!columns) return sparse;
    return { ...sparse, indices: sparse.indices.map((column) => findColumn(columns, column)) };
  }
  const absolute = measure === 'absolute';
  return {
    op: absolute ? OVERLAP : PRODUCT,
    common,
    rare,
    rarePerRow,
    cost,
    loop: 'listSparse',
    operands: [centre, centre.length, +absolute, slots, slots.length],
    room: (source) =>
      (source === training ? matrix : toSparse(source)).values.length + source.rows * centre.length,
    convert,
  };
}

// Rows as lists of (feature, value), which is how the panel loops read narrow and sparse data.
import { term } from '../kernel/measure.js';
import { compactColumns, findColumn } from '../matrix/columns.js';
import { toSparse } from '../matrix/convert.js';
import type { Floats, Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { ABSOLUTE, OVERLAP, PRODUCT, SQUARED } from './loops.js';
import type { Recipe } from './loops.js';
import { RowReader } from './row-reader.js';

/** Row r has its common entries from `starts[2r]`, and its rare ones from `starts[2r + 1]`. */
export interface Entries {
  readonly starts: Int32Array;
  readonly features: Int32Array;
  readonly values: Floats;
  /** What each row adds to its distances. */
  readonly terms: Floats;
  extreme: number;
}

/** A way to list rows, chosen from the training data. */
export interface Listing {
  readonly op: number;
  /** How many features go in the dense panel, and how many in the inverted index. */
  readonly common: number;
  readonly rare: number;
  /** How many rare features a row has, on average. */
  readonly rarePerRow: number;
  /** The time of one measure, in nanoseconds. */
  readonly cost: number;
  encode(source: Matrix): Steps<Entries>;
}

/** The time of one feature against one panel column, for each byte of a value. */
const PANEL_NS = 0.02;
/** The time of one posting. A feature in more than 1 row of 10 is quicker in the panel. */
const POSTING_NS = 0.9;
const COMMON_SHARE = 1 / 10;

function allocate({ workspace, Values }: Recipe, rows: number, count: number): Entries {
  return {
    starts: workspace.alloc(Int32Array, 2 * rows + 1).fill(0, 0, 1),
    features: workspace.alloc(Int32Array, count),
    values: workspace.alloc(Values, count),
    terms: workspace.alloc(Values, rows),
    extreme: 0,
  };
}

/** Lists every value, so that distances can be sums of differences, which never cancel. */
export function denseListing(recipe: Recipe, centre: Float64Array): Listing {
  const { measure } = recipe.formula;
  const width = centre.length;

  function* encode(source: Matrix): Steps<Entries> {
    const entries = allocate(recipe, source.rows, source.rows * width);
    const { starts, features, values, terms } = entries;
    const reader = new RowReader(source, width, measure);
    for (let row = 0, next = 0, longest = 0; row < source.rows; row++) {
      reader.seek(row);
      let length = 0;
      for (let feature = 0; feature < width; feature++, next++) {
        const value = reader.values[reader.start + feature] - centre[feature];
        features[next] = feature;
        values[next] = value;
        length += value * value;
      }
      starts[2 * row + 1] = starts[2 * row + 2] = next;
      terms[row] = reader.beyond;
      if (length > longest) [longest, entries.extreme] = [length, row];
      if (row % 4096 === 4095) yield;
    }
    return entries;
  }

  const op = measure === 'dot' ? PRODUCT : measure === 'squared' ? SQUARED : ABSOLUTE;
  const cost = width * PANEL_NS * 1.4 * recipe.Values.BYTES_PER_ELEMENT;
  return { op, common: width, rare: 0, rarePerRow: 0, cost, encode };
}

/** Lists the non-zero values. Distances come from norms, so columns far from zero are centred. */
export function sparseListing(recipe: Recipe, training: Matrix): Listing {
  const { measure } = recipe.formula;
  const trainingRows = toSparse(training);
  const { matrix, columns } = compactColumns(trainingRows);
  const counts = new Int32Array(matrix.cols);
  for (let at = 0; at < matrix.indices.length; at++) counts[matrix.indices[at]]++;

  // A column's slot is its place in the panel, or ~place in the index, or UNUSED.
  const UNUSED = 0x7fffffff;
  const slots = new Int32Array(matrix.cols).fill(UNUSED);
  const nearlyFull = (column: number): boolean =>
    measure !== 'dot' && counts[column] > 0.9 * matrix.rows;
  let [common, rare, rarePerRow, cost] = [0, 0, 0, 0];
  for (let column = 0; column < matrix.cols; column++) {
    if (nearlyFull(column)) slots[column] = common++;
  }
  const centre = new Float64Array(common);
  for (let at = 0; common > 0 && at < matrix.indices.length; at++) {
    const column = matrix.indices[at];
    if (slots[column] < common) centre[slots[column]] += matrix.values[at] / counts[column];
  }
  for (let column = 0; column < matrix.cols; column++) {
    const share = counts[column] / matrix.rows;
    const inPanel = share > COMMON_SHARE;
    if (share > 0 && !nearlyFull(column)) slots[column] = inPanel ? common++ : ~rare++;
    if (!inPanel) rarePerRow += share;
    cost += share * (inPanel ? PANEL_NS * recipe.Values.BYTES_PER_ELEMENT : share * POSTING_NS);
  }

  function* encode(source: Matrix): Steps<Entries> {
    const own = source === training;
    const sparse = own ? matrix : toSparse(source);
    const { indices, indptr, rows } = sparse;
    const entries = allocate(recipe, rows, indices.length + rows * centre.length);
    const { starts, features, values, terms } = entries;
    const slotOf = (index: number): number => {
      const column = columns && !own ? findColumn(columns, index) : index;
      return column >= 0 && column < slots.length ? slots[column] : UNUSED;
    };
    for (let row = 0, next = 0, longest = 0; row < rows; row++) {
      const first = next;
      let length = 0;
      for (let slot = 0; slot < centre.length; slot++, next++) {
        features[next] = slot;
        values[next] = -centre[slot];
      }
      for (let at = indptr[row]; at < indptr[row + 1]; at++) {
        const slot = slotOf(indices[at]);
        if (slot < 0) continue;
        if (slot === UNUSED) length += norm(sparse.values[at]);
        else if (slot < centre.length) values[first + slot] = sparse.values[at] - centre[slot];
        else {
          features[next] = slot;
          values[next++] = sparse.values[at];
        }
      }
      starts[2 * row + 1] = next;
      for (let at = indptr[row]; rare > 0 && at < indptr[row + 1]; at++) {
        const slot = slotOf(indices[at]);
        if (slot >= 0) continue;
        features[next] = ~slot;
        values[next++] = sparse.values[at];
      }
      starts[2 * row + 2] = next;
      for (let at = first; at < next; at++) length += norm(values[at]);
      terms[row] = length;
      if (length > longest) [longest, entries.extreme] = [length, row];
      if (row % 1024 === 1023) yield;
    }
    return entries;
  }

  const norm = (value: number): number => term(measure === 'dot' ? 'squared' : measure, value, 0);
  return { op: measure === 'absolute' ? OVERLAP : PRODUCT, common, rare, rarePerRow, cost, encode };
}

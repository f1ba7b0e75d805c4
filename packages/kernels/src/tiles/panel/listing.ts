// Rows as lists of (feature, value), which is how the panel loops read them.
import { sliceRows } from '../../kernel/data.js';
import { term } from '../../kernel/measure.js';
import type { Floats, Matrix } from '../../matrix/matrix.js';
import { tooLarge } from '../../runtime/heap.js';
import type { Steps } from '../../runtime/steps.js';
import { addressesOf, loopFor } from '../../runtime/workspace.js';
import type { ArrayType, Workspace } from '../../runtime/workspace.js';
import { PRODUCT_INT16, program } from '../loops.js';
import type { Recipe } from '../loops.js';

/** Row r has its common entries from `starts[2r]`, and its rare ones from `starts[2r + 1]`. */
export interface Entries {
  readonly starts: Int32Array;
  readonly features: Int32Array;
  readonly values: Floats | Int32Array;
  /** What each row adds to its distances. */
  readonly terms: Floats | Int32Array;
  /** The longest row. */
  readonly extreme: number;
  readonly free: () => void;
}

/** A way to list rows, chosen from the training data. */
export interface Listing {
  readonly op: number;
  /** True when every row lists every feature, and so needs no `features`. Default: false. */
  readonly full?: boolean;
  /** How many features go in the dense panel, and how many in the inverted index (default 0). */
  readonly common: number;
  readonly rare?: number;
  /** How many rare features a row has, on average. */
  readonly rarePerRow?: number;
  /** The time of one measure, in nanoseconds. */
  readonly cost: number;
  /** What a measure of 1 between listed rows stands for. Default 1. */
  readonly unit?: number;
  /** One of the loops of `assembly/listing.ts`, and its arguments from `centre` on. */
  readonly loop: string;
  readonly operands: readonly (number | Float64Array | Int32Array)[];
  /** The most entries that these rows can have. */
  room(source: Matrix): number;
  /** A batch of rows in the form that the loop reads. */
  convert(batch: Matrix): Matrix;
}

/** The time of one listed feature against one panel column, for each byte of a value. */
export const PANEL_NS = 0.02;
/** What an entry costs in full rows, which share their loads, as a share of its cost in lists. */
export const FULL_SAVING = 0.7;
/** Rows are copied for listing in batches of about this many values, which stay in cache. */
const BATCH_VALUES = 2 ** 16;

/** Refuses listed rows that would leave too little for the packed columns and the solver. */
export function checkRoom({ limit }: Workspace, bytes: number): void {
  if (bytes > 0.7 * limit) throw tooLarge(bytes, 0.7 * limit);
}

/** The rows of a matrix in batches, each with the number of its first row. */
export function* batchesOf(matrix: Matrix, width: number): Generator<[Matrix, number]> {
  const size = Math.ceil(BATCH_VALUES / (width + 1));
  for (let first = 0; first < matrix.rows; first += size) {
    yield [sliceRows(matrix, first, Math.min(size, matrix.rows - first)), first];
  }
}

/** Lists every row; nothing when one does not fit. `args` are the operands, with arrays in the workspace. */
export function* encode(
  { workspace, Values, formula }: Recipe,
  listing: Listing,
  args: readonly number[],
  source: Matrix,
): Steps<Entries | undefined> {
  const integer = listing.op === PRODUCT_INT16;
  const Listed: ArrayType<Entries['values']> = integer ? Int32Array : Values;
  const room = listing.room(source);
  checkRoom(workspace, room * (Values.BYTES_PER_ELEMENT + (listing.full ? 0 : 4)));
  const starts = workspace.alloc(Int32Array, 2 * source.rows + 1).fill(0, 0, 1);
  const features = workspace.alloc(Int32Array, listing.full ? 0 : room);
  const values = workspace.alloc(Listed, room);
  const terms = workspace.alloc(Listed, source.rows);
  const longest = workspace.alloc(Float64Array, 2).fill(0);
  const arrays = [starts, features, values, terms, longest];
  const free = (): void => workspace.free(...arrays);
  const loop = workspace.loops(program)[loopFor(listing.loop, Values)];

  for (const [given, first] of batchesOf(source, room / source.rows)) {
    const batch = listing.convert(given);
    const single = batch.values.BYTES_PER_ELEMENT === 4;
    const staged = workspace.copy<Floats>(single ? Float32Array : Float64Array, batch.values);
    const pattern = batch.kind === 'csr' ? [batch.indices, batch.indptr] : [];
    const lists = pattern.map((list) => workspace.copy(Int32Array, list));
    const rows = [batch.rows, staged.byteOffset, +single];
    let fits = loop(first, ...rows, ...addressesOf(arrays), ...args, ...addressesOf(lists)) > 0;
    workspace.free(staged, ...lists);
    // A dense copy of wider rows leaves out columns that still count in a distance.
    if (given.kind === 'csr' && batch.kind === 'dense' && given.cols > batch.cols) {
      const { indptr, indices } = given;
      for (let at = 0, row = 0; at < indices.length; at++) {
        while (indptr[row + 1] <= at) row++;
        if (indices[at] < batch.cols) continue;
        terms[first + row] += term(formula.measure, given.values[at], 0);
        fits &&= !integer;
      }
    }
    if (!fits) return void free();
    yield;
  }
  return { starts, features, values, terms, extreme: longest[1], free };
}

// Rows as lists of (feature, value), which is how the panel loops read them.
import type { Floats, Matrix } from '../../matrix/matrix.js';
import { tooLarge } from '../../runtime/heap.js';
import type { Steps } from '../../runtime/steps.js';
import type { ArrayType, Workspace } from '../../runtime/workspace.js';

/** Row r has its common entries from `starts[2r]`, and its rare ones from `starts[2r + 1]`. */
export interface Entries {
  readonly starts: Int32Array;
  readonly features: Int32Array;
  readonly values: Floats | Int32Array;
  /** What each row adds to its distances. */
  readonly terms: Floats | Int32Array;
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
  /** The most entries that these rows can have, and a function that lists them a row at a time. */
  open(source: Matrix): { room: number; list: ListRow };
}

/** Appends a row, with its starts and term. Gives its squared length, or NaN if it cannot be listed. */
export type ListRow = (row: number, to: Entries) => number;

/** The time of one listed feature against one panel column, for each byte of a value. */
export const PANEL_NS = 0.02;
/** What an entry costs in full rows, which share their loads, as a share of its cost in lists. */
export const FULL_SAVING = 0.7;

/** Lists every row and finds the longest. Gives nothing when one does not fit the listing. */
export function* encode(
  workspace: Workspace,
  Values: ArrayType<Entries['values']>,
  listing: Listing,
  source: Matrix,
): Steps<(Entries & { extreme: number; free: () => void }) | undefined> {
  const { room, list } = listing.open(source);
  const bytes = room * (Values.BYTES_PER_ELEMENT + (listing.full ? 0 : 4));
  // The rest is for the packed columns and the solver.
  if (bytes > 0.7 * workspace.limit) throw tooLarge(bytes, 0.7 * workspace.limit);
  const starts = workspace.alloc(Int32Array, 2 * source.rows + 1).fill(0, 0, 1);
  const features = workspace.alloc(Int32Array, listing.full ? 0 : room);
  const values = workspace.alloc(Values, room);
  const terms = workspace.alloc(Values, source.rows);
  const free = (): void => workspace.free(starts, features, values, terms);
  const entries = { starts, features, values, terms, extreme: 0, free };
  let longest = 0;
  // Engines optimise a loop in a plain function much sooner than one in a generator.
  function listRows(row: number, end: number): boolean {
    for (; row < end; row++) {
      const length = list(row, entries);
      if (length <= longest) continue;
      if (!(length > longest)) return false;
      longest = length;
      entries.extreme = row;
    }
    return true;
  }
  for (let row = 0; row < source.rows; row += 1024) {
    if (!listRows(row, Math.min(source.rows, row + 1024))) return void free();
    yield;
  }
  return entries;
}

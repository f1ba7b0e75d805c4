// Narrow or sparse rows, as lists of (feature, value). Common features meet a dense panel of the
// columns, laid out [block][feature][64 bytes]; rare ones meet an inverted index.
import { ABSOLUTE, addTerm, address, int, PRODUCT, SQUARED } from './common';
import { Absolute, Overlap, Product, Squared } from './common';
import { addNorms, applyShape } from './shape';

// V8 issues every load of a pass before its arithmetic, so more than four sums would spill.
// prettier-ignore
function strips<T, Op>(
  out: usize, outEnd: usize, block: usize, blockBytes: usize, first: usize, end: usize, values: usize,
): void {
  for (; out < outEnd; out += 64, block += blockBytes) {
    let s0 = i32x4.splat(0), s1 = s0, s2 = s0, s3 = s0;
    for (let feature = first, value = values; feature < end; feature += 4, value += sizeof<T>()) {
      const x = v128.load_splat<T>(value), z = block + (load<usize>(feature) << 6);
      s0 = addTerm<T, Op>(s0, x, v128.load(z)); s1 = addTerm<T, Op>(s1, x, v128.load(z, 16));
      s2 = addTerm<T, Op>(s2, x, v128.load(z, 32)); s3 = addTerm<T, Op>(s3, x, v128.load(z, 48));
    }
    v128.store(out, s0); v128.store(out, s1, 16); v128.store(out, s2, 32); v128.store(out, s3, 48);
  }
}

/** Adds x's terms to the columns from `first` up to `last` that are in one feature's ascending postings. */
// prettier-ignore
// @inline
function scatter<T extends number>(
  op: i32, out: usize, x: T, first: i32, last: i32, columns: usize, values: usize, posting: i32, end: i32,
): void {
  for (let high = first ? end : posting; posting < high; ) {
    const middle = (posting + high) >>> 1, before = int(columns, middle) < first;
    posting = select(middle + 1, posting, before);
    high = select(high, middle, before);
  }
  for (; posting < end && int(columns, posting) < last; posting++) {
    const z = load<T>(address<T>(values, posting)), at = address<T>(out, int(columns, posting));
    const term = op == PRODUCT ? x * z : x * z > 0 ? min(abs(x), abs(z)) : 0;
    store<T>(at, load<T>(at) + term);
  }
}

/** Reads a range in order, which the processor fetches ahead, as it cannot for the strips' jumps. */
function warm(from: usize, to: usize): i32 {
  let any = 0;
  for (; from < to; from += 64) any |= load<i32>(from);
  return any;
}

/** Row r has its common entries from `starts[2r]`, and its rare ones from `starts[2r + 1]`. */
// prettier-ignore
export function fillPanel<T extends number>(
  task: i32, rows: usize, offsets: usize, rowCount: i32, out: usize,
  stride: i32, taskRows: i32, taskColumns: i32, curve: usize,
  op: i32, starts: usize, features: usize, values: usize, rowTerms: usize,
  panel: usize, common: usize, columnTerms: usize,
  postingStarts: usize, postingColumns: usize, postingValues: usize,
): void {
  const bands = (rowCount + taskRows - 1) / taskRows;
  const firstRow = (task % bands) * taskRows, endRow = min(firstRow + taskRows, rowCount);
  const first = (task / bands) * taskColumns, end = min(first + taskColumns, stride);

  // Every row passes over a piece of the panel while that piece is in cache.
  const piece = <i32>max(2, 768 / (common + 1)) * 32;
  for (let column = first; column < end; column += piece) {
    const block = address<T>(panel, column * <i32>common);
    if (endRow - firstRow > 8) {
      // Storing the result keeps the reads from being optimised away; the strips overwrite it.
      const blockEnd = address<T>(block, min(piece, end - column) * <i32>common);
      store<i32>(address<T>(out, int(offsets, firstRow) + column), warm(block, blockEnd));
    }
    for (let row = firstRow; row < endRow; row++) {
      const entry = int(starts, 2 * int(rows, row)), rare = int(starts, 2 * int(rows, row) + 1);
      const from = address<T>(out, int(offsets, row) + column);
      const to = address<T>(from, min(piece, end - column)), bytes = common << 6;
      const list = address<i32>(features, entry), listEnd = address<i32>(features, rare);
      const own = address<T>(values, entry);
      if (op == PRODUCT) strips<T, Product>(from, to, block, bytes, list, listEnd, own);
      else if (op == SQUARED) strips<T, Squared>(from, to, block, bytes, list, listEnd, own);
      else if (op == ABSOLUTE) strips<T, Absolute>(from, to, block, bytes, list, listEnd, own);
      else strips<T, Overlap>(from, to, block, bytes, list, listEnd, own);
    }
  }

  for (let row = firstRow; row < endRow; row++) {
    const index = int(rows, row);
    const from = address<T>(out, int(offsets, row) + first), to = address<T>(from, end - first);
    for (let entry = int(starts, 2 * index + 1); entry < int(starts, 2 * index + 2); entry++) {
      const feature = int(features, entry);
      scatter<T>(
        op, address<T>(out, int(offsets, row)), load<T>(address<T>(values, entry)), first, end,
        postingColumns, postingValues, int(postingStarts, feature), int(postingStarts, feature + 1),
      );
    }
    if (rowTerms) {
      addNorms<T>(from, to, address<T>(rowTerms, index), address<T>(columnTerms, first), curve, false);
    }
    applyShape<T>(from, to, curve);
  }
}

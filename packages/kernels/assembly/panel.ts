// Rows as lists of (feature, value). Common features meet a dense panel of the
// columns, laid out [block][feature][64 bytes]; rare ones meet an inverted index.
import { addTerm, address, int, OVERLAP, PRODUCT_INT16, SQUARED, ABSOLUTE, warm } from './common';
import { Absolute, Overlap, Product, ProductInt16, Squared } from './common';
import { scatter } from './postings';
import { addNorms, applyShape } from './shape';

// prettier-ignore
// @inline
function storeStrip(out: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(out, a); v128.store(out, b, 16); v128.store(out, c, 32); v128.store(out, d, 48);
}

/** One row's listed features against two blocks at a time. */
// prettier-ignore
function listedStrips<T, Op>(
  out: usize, outEnd: usize, block: usize, blockBytes: usize, first: usize, end: usize, values: usize,
): void {
  for (; out < outEnd; out += 128, block += 2 * blockBytes) {
    let s0 = i32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, t0 = s0, t1 = s0, t2 = s0, t3 = s0;
    for (let feature = first, value = values; feature < end; feature += 4, value += sizeof<T>()) {
      const x = v128.load_splat<T>(value);
      let z = block + (load<usize>(feature) << 6);
      s0 = addTerm<T, Op>(s0, x, v128.load(z)); s1 = addTerm<T, Op>(s1, x, v128.load(z, 16));
      s2 = addTerm<T, Op>(s2, x, v128.load(z, 32)); s3 = addTerm<T, Op>(s3, x, v128.load(z, 48));
      // Never taken. V8 issues every load before a branch ahead of its arithmetic, and eight would spill.
      if (!(z += blockBytes)) break;
      t0 = addTerm<T, Op>(t0, x, v128.load(z)); t1 = addTerm<T, Op>(t1, x, v128.load(z, 16));
      t2 = addTerm<T, Op>(t2, x, v128.load(z, 32)); t3 = addTerm<T, Op>(t3, x, v128.load(z, 48));
    }
    storeStrip(out, s0, s1, s2, s3);
    storeStrip(out + 64, t0, t1, t2, t3);
  }
}

/** Sums of this many features are added up in memory, as one long float32 sum would lose a digit. */
const RUN = 64;

// prettier-ignore
// @inline
function addStrip<T>(out: usize, a: v128, b: v128, c: v128, d: v128): void {
  storeStrip(
    out, v128.add<T>(a, v128.load(out)), v128.add<T>(b, v128.load(out, 16)),
    v128.add<T>(c, v128.load(out, 32)), v128.add<T>(d, v128.load(out, 48)),
  );
}

/** Two rows that list every feature, which then share each load of the panel. */
// prettier-ignore
function fullStrips<T, Op>(
  out: usize, outEnd: usize, z: usize, blockBytes: usize, nextOut: usize, values: usize, nextValues: usize,
): void {
  for (; out < outEnd; out += 64, nextOut += 64) {
    let value = values, nextValue = nextValues;
    const block = z, blockEnd = z + blockBytes;
    do {
      let s0 = i32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, t0 = s0, t1 = s0, t2 = s0, t3 = s0;
      const end = alignof<Op>() == PRODUCT_INT16 ? blockEnd : min(z + 64 * RUN, blockEnd);
      do {
        const x = v128.load_splat<T>(value), y = v128.load_splat<T>(nextValue);
        const a = v128.load(z), b = v128.load(z, 16), c = v128.load(z, 32), d = v128.load(z, 48);
        s0 = addTerm<T, Op>(s0, x, a); t0 = addTerm<T, Op>(t0, y, a);
        s1 = addTerm<T, Op>(s1, x, b); t1 = addTerm<T, Op>(t1, y, b);
        s2 = addTerm<T, Op>(s2, x, c); t2 = addTerm<T, Op>(t2, y, c);
        s3 = addTerm<T, Op>(s3, x, d); t3 = addTerm<T, Op>(t3, y, d);
        value += sizeof<T>();
        nextValue += sizeof<T>();
      } while ((z += 64) < end);
      if (alignof<Op>() != PRODUCT_INT16 && z - block > 64 * RUN) {
        addStrip<T>(out, s0, s1, s2, s3);
        if (nextOut != out) addStrip<T>(nextOut, t0, t1, t2, t3);
      } else {
        storeStrip(out, s0, s1, s2, s3);
        storeStrip(nextOut, t0, t1, t2, t3);
      }
    } while (z < blockEnd);
  }
}

/** Row r has its common entries from `starts[2r]`, and its rare ones from `starts[2r + 1]`. */
// prettier-ignore
export function fillPanel<T extends number>(
  task: i32, rows: usize, offsets: usize, rowCount: i32, out: usize,
  stride: i32, taskRows: i32, taskColumns: i32, curve: usize,
  op: i32, full: bool, starts: usize, features: usize, values: usize, rowTerms: usize,
  panel: usize, common: usize, columnTerms: usize, postingStarts: usize, postings: usize,
): void {
  const bands = (rowCount + taskRows - 1) / taskRows;
  const firstRow = (task % bands) * taskRows, endRow = min(firstRow + taskRows, rowCount);
  const first = (task / bands) * taskColumns, end = min(first + taskColumns, stride);

  // Every row passes over a piece of the panel while that piece is in cache.
  const piece = <i32>max(1, 192 / (common + 1)) * 32, bytes = common << 6;
  for (let column = first; column < end; column += piece) {
    const block = address<T>(panel, column * <i32>common), count = min(piece, end - column);
    if (!full && endRow - firstRow > 8) warm(block, address<T>(block, count * <i32>common));
    for (let row = firstRow; row < endRow; row++) {
      const entry = int(starts, 2 * int(rows, row)), own = address<T>(values, entry);
      const from = address<T>(out, int(offsets, row) + column), to = address<T>(from, count);
      if (full) {
        row = min(row + 1, endRow - 1);
        const nextFrom = address<T>(out, int(offsets, row) + column);
        const next = address<T>(values, int(starts, 2 * int(rows, row)));
        if (op == SQUARED) fullStrips<T, Squared>(from, to, block, bytes, nextFrom, own, next);
        else if (op == ABSOLUTE) fullStrips<T, Absolute>(from, to, block, bytes, nextFrom, own, next);
        else if (sizeof<T>() == 4 && op == PRODUCT_INT16) fullStrips<T, ProductInt16>(from, to, block, bytes, nextFrom, own, next);
        else fullStrips<T, Product>(from, to, block, bytes, nextFrom, own, next);
        continue;
      }
      const list = address<i32>(features, entry), listEnd = address<i32>(features, int(starts, 2 * int(rows, row) + 1));
      if (op == OVERLAP) listedStrips<T, Overlap>(from, to, block, bytes, list, listEnd, own);
      else if (sizeof<T>() == 4 && op == PRODUCT_INT16) listedStrips<T, ProductInt16>(from, to, block, bytes, list, listEnd, own);
      else listedStrips<T, Product>(from, to, block, bytes, list, listEnd, own);
    }
  }

  for (let row = firstRow; row < endRow; row++) {
    const index = int(rows, row);
    const from = address<T>(out, int(offsets, row) + first), to = address<T>(from, end - first);
    const entry = int(starts, 2 * index + 1), own = address<T>(values, entry), all = end - first == stride;
    const list = address<i32>(features, entry), listEnd = address<i32>(features, int(starts, 2 * index + 2));
    const whole = address<T>(out, int(offsets, row));
    if (op == OVERLAP) scatter<T, Overlap>(whole, first, end, all, list, listEnd, own, postingStarts, postings);
    else scatter<T, Product>(whole, first, end, all, list, listEnd, own, postingStarts, postings);
    if (rowTerms) {
      addNorms<T>(from, to, address<T>(rowTerms, index), address<T>(columnTerms, first), curve, op == PRODUCT_INT16);
    }
    applyShape<T>(from, to, curve);
  }
}

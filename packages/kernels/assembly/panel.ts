// Narrow or sparse rows, as lists of (feature, value). Common features meet a dense panel of the
// columns, laid out [block][feature][128 bytes]; rare ones meet an inverted index.
import { ABSOLUTE, addTerm, address, int, OVERLAP, PRODUCT, SQUARED } from './common';
import { addNorms, applyShape } from './shape';

// prettier-ignore
// @inline
function strip<T>(op: i32, out: usize, block: usize, feature: usize, end: usize, value: usize): void {
  let s0 = i32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
  for (; feature < end; feature += 4, value += sizeof<T>()) {
    const x = v128.load_splat<T>(value), z = block + (load<usize>(feature) << 7);
    s0 = addTerm<T>(op, s0, x, v128.load(z)); s1 = addTerm<T>(op, s1, x, v128.load(z, 16));
    s2 = addTerm<T>(op, s2, x, v128.load(z, 32)); s3 = addTerm<T>(op, s3, x, v128.load(z, 48));
    s4 = addTerm<T>(op, s4, x, v128.load(z, 64)); s5 = addTerm<T>(op, s5, x, v128.load(z, 80));
    s6 = addTerm<T>(op, s6, x, v128.load(z, 96)); s7 = addTerm<T>(op, s7, x, v128.load(z, 112));
  }
  v128.store(out, s0); v128.store(out, s1, 16); v128.store(out, s2, 32); v128.store(out, s3, 48);
  v128.store(out, s4, 64); v128.store(out, s5, 80); v128.store(out, s6, 96); v128.store(out, s7, 112);
}

// prettier-ignore
function strips<T>(
  op: i32, out: usize, outEnd: usize, block: usize, blockBytes: usize,
  feature: usize, end: usize, value: usize,
): void {
  for (; out < outEnd; out += 128, block += blockBytes) {
    if (op == PRODUCT) strip<T>(PRODUCT, out, block, feature, end, value);
    else if (op == SQUARED) strip<T>(SQUARED, out, block, feature, end, value);
    else if (op == ABSOLUTE) strip<T>(ABSOLUTE, out, block, feature, end, value);
    else strip<T>(OVERLAP, out, block, feature, end, value);
  }
}

// prettier-ignore
function scatter<T extends number>(op: i32, out: usize, x: T, column: usize, end: usize, value: usize): void {
  for (; column < end; column += 4, value += sizeof<T>()) {
    const z = load<T>(value), at = address<T>(out, load<i32>(column));
    const term = op == PRODUCT ? x * z : x * z > 0 ? min(abs(x), abs(z)) : 0;
    store<T>(at, load<T>(at) + term);
  }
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

  // Every row passes over a piece of the panel while that piece is in the nearest cache.
  const piece = <i32>max(1, 192 / (common + 1)) * 32;
  for (let column = first; column < end; column += piece) {
    const block = address<T>(panel, column * <i32>common);
    for (let row = firstRow; row < endRow; row++) {
      const entry = int(starts, 2 * int(rows, row)), rare = int(starts, 2 * int(rows, row) + 1);
      const from = address<T>(out, int(offsets, row) + column);
      strips<T>(
        op, from, address<T>(from, min(piece, end - column)), block, common << 7,
        address<i32>(features, entry), address<i32>(features, rare), address<T>(values, entry),
      );
    }
  }

  for (let row = firstRow; row < endRow; row++) {
    const index = int(rows, row);
    const from = address<T>(out, int(offsets, row) + first), to = address<T>(from, end - first);
    // A task spans every column whenever there are rare features.
    for (let entry = int(starts, 2 * index + 1); entry < int(starts, 2 * index + 2); entry++) {
      const feature = int(features, entry), posting = int(postingStarts, feature);
      scatter<T>(
        op, from, load<T>(address<T>(values, entry)), address<i32>(postingColumns, posting),
        address<i32>(postingColumns, int(postingStarts, feature + 1)), address<T>(postingValues, posting),
      );
    }
    if (rowTerms) {
      addNorms<T>(from, to, address<T>(rowTerms, index), address<T>(columnTerms, first), curve, false);
    }
    applyShape<T>(from, to, curve);
  }
}

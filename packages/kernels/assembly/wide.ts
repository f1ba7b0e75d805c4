// Wide dense rows, read where they lie: lanes run along the features, 2 rows by 4 columns at a time.
import { ABSOLUTE, addTerm, address, int, PRODUCT, PRODUCT_INT16 } from './common';
import { Absolute, Product, ProductInt16, Squared } from './common';
import { addNorms, applyShape } from './shape';

// @inline
function add<Op>(a: v128, b: v128): v128 {
  return alignof<Op>() == PRODUCT_INT16 ? i32x4.add(a, b) : f32x4.add(a, b);
}

// @inline
function foldPair<T, Op>(a: v128, b: v128): v128 {
  if (sizeof<T>() == 8)
    return f64x2.add(v128.shuffle<f64>(a, b, 0, 2), v128.shuffle<f64>(a, b, 1, 3));
  return add<Op>(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
}

/** Stores the sum of each vector's lanes. */
// @inline
function storeSums<T, Op>(out: usize, a: v128, b: v128, c: v128, d: v128): void {
  const ab = foldPair<T, Op>(a, b);
  const cd = foldPair<T, Op>(c, d);
  if (sizeof<T>() == 8) {
    v128.store(out, ab);
    v128.store(out, cd, 16);
  } else {
    v128.store(out, add<Op>(v128.shuffle<f64>(ab, cd, 0, 2), v128.shuffle<f64>(ab, cd, 1, 3)));
  }
}

// prettier-ignore
// @inline
function tile<T, Op>(
  bytes: usize, x: usize, y: usize, outX: usize, outY: usize,
  z0: usize, z1: usize, z2: usize, z3: usize,
): void {
  let x0 = i32x4.splat(0), x1 = x0, x2 = x0, x3 = x0, y0 = x0, y1 = x0, y2 = x0, y3 = x0;
  let at: usize = 0;
  do {
    const a = v128.load(x + at), b = v128.load(y + at);
    let z = v128.load(z0 + at);
    x0 = addTerm<T, Op>(x0, a, z); y0 = addTerm<T, Op>(y0, b, z);
    z = v128.load(z1 + at);
    x1 = addTerm<T, Op>(x1, a, z); y1 = addTerm<T, Op>(y1, b, z);
    z = v128.load(z2 + at);
    x2 = addTerm<T, Op>(x2, a, z); y2 = addTerm<T, Op>(y2, b, z);
    z = v128.load(z3 + at);
    x3 = addTerm<T, Op>(x3, a, z); y3 = addTerm<T, Op>(y3, b, z);
    at += 16;
  } while (at < bytes);
  storeSums<T, Op>( outX, x0, x1, x2, x3);
  storeSums<T, Op>( outY, y0, y1, y2, y3);
}

// prettier-ignore
export function fillWide<T>(
  task: i32, rows: usize, offsets: usize, rowCount: i32, out: usize,
  stride: i32, taskRows: i32, taskColumns: i32, curve: usize,
  op: i32, bytes: usize, rowData: usize, rowTerms: usize,
  columnData: usize, columns: usize, columnTerms: usize,
): void {
  const bands = (rowCount + taskRows - 1) / taskRows;
  const firstRow = (task % bands) * taskRows, endRow = min(firstRow + taskRows, rowCount);
  const first = (task / bands) * taskColumns, end = min(first + taskColumns, stride);
  for (let column = first; column < end; column += 4) {
    const z0 = columnData + <usize>int(columns, column) * bytes;
    const z1 = columnData + <usize>int(columns, column + 1) * bytes;
    const z2 = columnData + <usize>int(columns, column + 2) * bytes;
    const z3 = columnData + <usize>int(columns, column + 3) * bytes;
    for (let row = firstRow; row < endRow; row += 2) {
      const next = min(row + 1, endRow - 1);
      const x = rowData + <usize>int(rows, row) * bytes;
      const y = rowData + <usize>int(rows, next) * bytes;
      const outX = address<T>(out, int(offsets, row) + column);
      const outY = address<T>(out, int(offsets, next) + column);
      if (op == PRODUCT) tile<T, Product>(bytes, x, y, outX, outY, z0, z1, z2, z3);
      else if (op == ABSOLUTE) tile<T, Absolute>(bytes, x, y, outX, outY, z0, z1, z2, z3);
      else if (sizeof<T>() == 4) tile<T, ProductInt16>(bytes, x, y, outX, outY, z0, z1, z2, z3);
      else tile<T, Squared>(bytes, x, y, outX, outY, z0, z1, z2, z3);
    }
  }
  for (let row = firstRow; row < endRow; row++) {
    const from = address<T>(out, int(offsets, row) + first), to = address<T>(from, end - first);
    if (rowTerms) {
      const own = address<T>(rowTerms, int(rows, row));
      addNorms<T>(from, to, own, address<T>(columnTerms, first), curve, op == PRODUCT_INT16);
    }
    applyShape<T>(from, to, curve);
  }
}

// Loops over rows of values that are already in memory.
import { address, int, warm } from './common';
import { applyShape } from './shape';

/** Copies some columns (all, when `columns` is 0) of a stored matrix, through `curve` if given. */
// prettier-ignore
export function fillStored_f32(
  task: i32, rows: usize, offsets: usize, rowCount: i32, out: usize,
  stride: i32, taskRows: i32, taskColumns: i32, curve: usize,
  stored: usize, storedStride: i32, columns: usize,
): void {
  for (let row = task * taskRows; row < min((task + 1) * taskRows, rowCount); row++) {
    const from = address<f32>(stored, int(rows, row) * storedStride);
    const to = address<f32>(out, int(offsets, row));
    if (columns) {
      if (taskColumns << 4 > storedStride) warm(from, address<f32>(from, storedStride));
      for (let at = 0; at < taskColumns; at++) store<f32>(address<f32>(to, at), load<f32>(address<f32>(from, int(columns, at))));
    } else {
      for (let at: usize = 0; at < address<f32>(0, stride); at += 16) v128.store(to + at, v128.load(from + at));
    }
    if (curve) applyShape<f32>(to, address<f32>(to, stride), curve);
  }
}

/** Adds or multiplies a row by the matching row of `other`; with `rowFactors`, by factor · `other`. */
// prettier-ignore
export function blend<T>(
  row: i32, offsets: usize, out: usize, stride: i32, other: usize, multiply: bool, rowFactors: usize,
): void {
  const to = address<T>(out, int(offsets, row));
  const from = rowFactors ? other : address<T>(other, row * stride);
  const factor = rowFactors ? v128.load_splat<T>(address<T>(rowFactors, row)) : v128.splat<T>(<T>1);
  for (let at: usize = 0; at < address<T>(0, stride); at += 16) {
    const a = v128.load(to + at), b = v128.mul<T>(factor, v128.load(from + at));
    v128.store(to + at, multiply ? v128.mul<T>(a, b) : v128.add<T>(a, b));
  }
}

// @inline
function weighted<T>(sum: v128, values: usize, coefs: usize): v128 {
  const pair =
    sizeof<T>() == 8 ? v128.load(values) : f64x2.promote_low_f32x4(v128.load_zero<f64>(values));
  return f64x2.add(sum, f64x2.mul(pair, v128.load(coefs)));
}

// prettier-ignore
function dot<T>(values: usize, coefs: usize, count: i32): f64 {
  let a = f64x2.splat(0), b = a, c = a, d = a;
  for (const end = address<f64>(coefs, count); coefs < end; coefs += 64, values += 8 * sizeof<T>()) {
    a = weighted<T>(a, values, coefs);
    b = weighted<T>(b, address<T>(values, 2), coefs + 16);
    c = weighted<T>(c, address<T>(values, 4), coefs + 32);
    d = weighted<T>(d, address<T>(values, 6), coefs + 48);
  }
  a = f64x2.add(f64x2.add(a, b), f64x2.add(c, d));
  return f64x2.extract_lane(a, 0) + f64x2.extract_lane(a, 1);
}

/**
 * Weighted sums of four rows' values, in float64. Sum s takes the terms from `starts[s]`; without
 * `terms` there is one sum, over every column.
 */
// prettier-ignore
export function reduce<T>(
  task: i32, values: usize, stride: i32, rowCount: i32,
  sums: i32, starts: usize, terms: usize, coefs: usize, out: usize,
): void {
  const r0 = task * 4, last = min(r0 + 3, rowCount - 1), r1 = min(r0 + 1, last), r2 = min(r0 + 2, last);
  if (!terms) {
    for (let row = r0; row <= last; row++) {
      store<f64>(address<f64>(out, row), dot<T>(address<T>(values, row * stride), coefs, stride));
    }
    return;
  }
  const v0 = address<T>(values, r0 * stride), v1 = address<T>(values, r1 * stride);
  const v2 = address<T>(values, r2 * stride), v3 = address<T>(values, last * stride);
  for (let sum = 0; sum < sums; sum++) {
    let s0: f64 = 0, s1: f64 = 0, s2: f64 = 0, s3: f64 = 0;
    for (let term = int(starts, sum), end = int(starts, sum + 1); term < end; term++) {
      const at = address<T>(0, int(terms, term)), coef = load<f64>(address<f64>(coefs, term));
      s0 += coef * <f64>load<T>(v0 + at); s1 += coef * <f64>load<T>(v1 + at);
      s2 += coef * <f64>load<T>(v2 + at); s3 += coef * <f64>load<T>(v3 + at);
    }
    store<f64>(address<f64>(out, r0 * sums + sum), s0);
    store<f64>(address<f64>(out, r1 * sums + sum), s1);
    store<f64>(address<f64>(out, r2 * sums + sum), s2);
    store<f64>(address<f64>(out, last * sums + sum), s3);
  }
}

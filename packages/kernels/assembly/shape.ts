// Turns measures into kernel values, in place. `curve` is the table that `src/tiles/loops.ts` writes.

const POWER = 0;
const EXP = 1;

// @inline
function setting<T>(curve: usize, at: usize): T {
  return load<T>(curve + at * sizeof<T>());
}

/** A load stays outside a loop, where V8 would rebuild a constant or a conversion on every pass. */
// @inline
function spread<T>(curve: usize, at: usize): v128 {
  return v128.load_splat<T>(curve + at * sizeof<T>());
}

// @inline
function line<T>(base: v128, slope: v128, x: v128): v128 {
  return v128.add<T>(base, v128.mul<T>(slope, x));
}

/** Completes raw sums: rowTerm + columnTerm + weight · sum, in exact integers after int16 products. */
export function addNorms<T>(
  start: usize,
  end: usize,
  rowTerm: usize,
  columnTerms: usize,
  curve: usize,
  integer: bool,
): void {
  const own = v128.load_splat<T>(rowTerm);
  const weight = spread<T>(curve, 5);
  const distance = <f64>setting<T>(curve, 5) < 0;
  const zero = i32x4.splat(0);
  if (sizeof<T>() == 4 && integer) {
    for (let at = start; at < end; at += 16, columnTerms += 16) {
      const dot = v128.load(at);
      const squared = i32x4.sub(i32x4.add(own, v128.load(columnTerms)), i32x4.add(dot, dot));
      v128.store(at, distance ? f32x4.convert_i32x4_u(squared) : f32x4.convert_i32x4_s(dot));
    }
    return;
  }
  for (let at = start; at < end; at += 16, columnTerms += 16) {
    const norms = v128.add<T>(own, v128.load(columnTerms));
    v128.store(at, v128.pmax<T>(line<T>(norms, weight, v128.load(at)), zero));
  }
}

/** 2^(slope · x) − offset, without cancellation when the offset is 1. */
function exponentiate<T>(start: usize, end: usize, slope: v128, curve: usize): void {
  const offset = spread<T>(curve, 3);
  // Nothing flushes subnormals, and they are slow.
  const floor = spread<T>(curve, 6);
  // Adding this rounds to a whole number and leaves its biased exponent in the low bits.
  const rounder = spread<T>(curve, 7);
  const c1 = spread<T>(curve, 8);
  const c2 = spread<T>(curve, 9);
  const c3 = spread<T>(curve, 10);
  const c4 = spread<T>(curve, 11);
  const c5 = spread<T>(curve, 12);
  const c6 = spread<T>(curve, 13);
  for (let at = start; at < end; at += 16) {
    const power = v128.pmax<T>(v128.mul<T>(v128.load(at), slope), floor);
    const rounded = v128.add<T>(power, rounder);
    const rest = v128.sub<T>(power, v128.sub<T>(rounded, rounder));
    const square = v128.mul<T>(rest, rest);
    let series = line<T>(c5, c6, rest);
    if (sizeof<T>() == 8) {
      let high = line<T>(spread<T>(curve, 18), spread<T>(curve, 19), rest);
      high = line<T>(line<T>(spread<T>(curve, 16), spread<T>(curve, 17), rest), square, high);
      high = line<T>(line<T>(spread<T>(curve, 14), spread<T>(curve, 15), rest), square, high);
      series = line<T>(series, square, high);
    }
    series = line<T>(line<T>(c3, c4, rest), square, series);
    series = line<T>(line<T>(c1, c2, rest), square, series);
    const whole = sizeof<T>() == 4 ? i32x4.shl(rounded, 23) : i64x2.shl(rounded, 52);
    v128.store(at, line<T>(v128.sub<T>(whole, offset), v128.mul<T>(whole, rest), series));
  }
}

export function applyShape<T>(start: usize, end: usize, curve: usize): void {
  const shape = <i32>setting<T>(curve, 0);
  const slope = spread<T>(curve, 1);
  if (shape == EXP) return exponentiate<T>(start, end, slope, curve);

  const intercept = spread<T>(curve, 2);
  if (shape == POWER) {
    const degree = <i32>setting<T>(curve, 4);
    for (let at = start; at < end; at += 16) {
      const base = line<T>(intercept, slope, v128.load(at));
      let value = base;
      for (let k = 1; k < degree; k++) value = v128.mul<T>(value, base);
      v128.store(at, value);
    }
    return;
  }

  // tanh u = e / (e + 2) with e = exp(2u) − 1, which has saturated long before u = 20.
  const ceiling = v128.splat<T>(<T>20);
  for (let at = start; at < end; at += 16) {
    v128.store(at, v128.pmin<T>(line<T>(intercept, slope, v128.load(at)), ceiling));
  }
  exponentiate<T>(start, end, v128.splat<T>(<T>(2 * Math.LOG2E)), curve);
  const two = v128.splat<T>(<T>2);
  for (let at = start; at < end; at += 16) {
    const e = v128.load(at);
    v128.store(at, v128.div<T>(e, v128.add<T>(e, two)));
  }
}

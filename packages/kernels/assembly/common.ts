// How two values join in a measure. `src/tiles/loops.ts` has the same numbers.
export const PRODUCT = 0;
export const SQUARED = 1;
export const ABSOLUTE = 2;
/** (|x| + |z| − |x − z|) / 2: zero when either is, so sparse rows can skip their zeros. */
export const OVERLAP = 3;
export const PRODUCT_INT16 = 4;

// The same as types of 2^op bytes: only a type argument gets a loop compiled for it alone.
export type Product = u8;
export type Squared = u16;
export type Absolute = u32;
export type Overlap = u64;
export type ProductInt16 = v128;

// @inline
export function addTerm<T, Op>(sum: v128, x: v128, z: v128): v128 {
  if (alignof<Op>() == PRODUCT_INT16) return i32x4.add(sum, i32x4.dot_i16x8_s(x, z));
  if (alignof<Op>() == PRODUCT) return v128.add<T>(sum, v128.mul<T>(x, z));
  const gap = v128.sub<T>(x, z);
  if (alignof<Op>() == SQUARED) return v128.add<T>(sum, v128.mul<T>(gap, gap));
  if (alignof<Op>() == ABSOLUTE) return v128.add<T>(sum, v128.abs<T>(gap));
  const zero = i32x4.splat(0);
  const clamped = v128.pmin<T>(v128.pmax<T>(z, v128.pmin<T>(x, zero)), v128.pmax<T>(x, zero));
  return v128.add<T>(sum, v128.abs<T>(clamped));
}

// @inline
export function int(list: usize, at: i32): i32 {
  return load<i32>(list + ((<usize>at) << 2));
}

// @inline
export function address<T>(base: usize, at: i32): usize {
  return base + <usize>at * sizeof<T>();
}

/** Brings a range into cache. WebAssembly has no prefetch, but an atomic load is never optimised away. */
// @inline
export function warm(from: usize, to: usize): void {
  for (; from < to; from += 64) atomic.load<u8>(from);
}

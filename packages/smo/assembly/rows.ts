// @inline
function row<T>(values: usize, offsets: usize, at: i32): usize {
  return values + load<usize>(offsets + 4 * <usize>at) * sizeof<T>();
}

// @inline
function addScaled<T>(sum: v128, coef: v128, at: usize): v128 {
  const pair = sizeof<T>() == 8 ? v128.load(at) : f64x2.promote_low_f32x4(v128.load_zero<f64>(at));
  return f64x2.add(sum, f64x2.mul(coef, pair));
}

/** sums += Σ coef · row over one span of columns, in float64 and strictly in the order given. */
// prettier-ignore
export function addRows<T>(
  task: i32, values: usize, offsets: usize, coefs: usize, count: i32, sums: usize, stride: i32, span: i32,
): void {
  const first = <usize>(task * span), end = sums + 8 * <usize>min(<i32>first + span, stride);
  let k = 0;
  for (; k + 4 <= count; k += 4) {
    const r0 = row<T>(values, offsets, k), r1 = row<T>(values, offsets, k + 1);
    const r2 = row<T>(values, offsets, k + 2), r3 = row<T>(values, offsets, k + 3);
    const coef = coefs + 8 * <usize>k;
    const c0 = v128.load_splat<f64>(coef), c1 = v128.load_splat<f64>(coef, 8);
    const c2 = v128.load_splat<f64>(coef, 16), c3 = v128.load_splat<f64>(coef, 24);
    for (let sum = sums + 8 * first, at = first * sizeof<T>(); sum < end; sum += 16, at += 2 * sizeof<T>()) {
      const half = addScaled<T>(addScaled<T>(v128.load(sum), c0, r0 + at), c1, r1 + at);
      v128.store(sum, addScaled<T>(addScaled<T>(half, c2, r2 + at), c3, r3 + at));
    }
  }
  for (; k < count; k++) {
    const coef = v128.load_splat<f64>(coefs + 8 * <usize>k);
    let at = row<T>(values, offsets, k) + first * sizeof<T>();
    for (let sum = sums + 8 * first; sum < end; sum += 16, at += 2 * sizeof<T>()) {
      v128.store(sum, addScaled<T>(v128.load(sum), coef, at));
    }
  }
}

/** Copies the listed columns of a band of rows. */
// prettier-ignore
export function gatherRows<T>(
  task: i32, from: usize, fromOffsets: usize, to: usize, toOffsets: usize, count: i32, band: i32,
  columns: usize, stride: i32,
): void {
  for (let k = task * band; k < min((task + 1) * band, count); k++) {
    const source = row<T>(from, fromOffsets, k);
    let out = row<T>(to, toOffsets, k);
    for (let at = columns; at < columns + 4 * <usize>stride; at += 4, out += sizeof<T>()) {
      store<T>(out, load<T>(source + load<usize>(at) * sizeof<T>()));
    }
  }
}

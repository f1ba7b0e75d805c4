// @inline
function offset<T>(values: usize, entry: usize): usize {
  return values + load<usize>(entry) * sizeof<T>();
}

// @inline
function row<T>(values: usize, offsets: usize, at: i32): usize {
  return values + <usize>load<f64>(offsets + 8 * <usize>at) * sizeof<T>();
}

// @inline
function addScaled<T>(sum: v128, coef: v128, at: usize): v128 {
  const values =
    sizeof<T>() == 8 ? v128.load(at) : f64x2.promote_low_f32x4(v128.load_zero<f64>(at));
  return f64x2.add(sum, f64x2.mul(coef, values));
}

// prettier-ignore
function addEight<T>(
  to: usize, end: usize, coefs: usize, r0: usize, r1: usize, r2: usize, r3: usize, r4: usize, r5: usize, r6: usize, r7: usize,
): void {
  const c0 = v128.load_splat<f64>(coefs), c1 = v128.load_splat<f64>(coefs, 8);
  const c2 = v128.load_splat<f64>(coefs, 16), c3 = v128.load_splat<f64>(coefs, 24);
  const c4 = v128.load_splat<f64>(coefs, 32), c5 = v128.load_splat<f64>(coefs, 40);
  const c6 = v128.load_splat<f64>(coefs, 48), c7 = v128.load_splat<f64>(coefs, 56);
  for (let at: usize = 0; to < end; to += 16, at += 2 * sizeof<T>()) {
    let sum = addScaled<T>(addScaled<T>(v128.load(to), c0, r0 + at), c1, r1 + at);
    sum = addScaled<T>(addScaled<T>(sum, c2, r2 + at), c3, r3 + at);
    sum = addScaled<T>(addScaled<T>(sum, c4, r4 + at), c5, r5 + at);
    v128.store(to, addScaled<T>(addScaled<T>(sum, c6, r6 + at), c7, r7 + at));
  }
}

/**
 * sums += Σ coef · row over one span of columns, in float64 and strictly in the order given. The rows'
 * offsets follow `coefs`. Rows come in eights, as that many streams keep the memory busy.
 */
// prettier-ignore
export function addRows<T>(
  task: i32, values: usize, coefs: usize, count: i32, sums: usize, stride: i32, span: i32,
): void {
  const first = <usize>(task * span), end = sums + 8 * <usize>min(<i32>first + span, stride);
  const offsets = coefs + 8 * <usize>count;
  values += first * sizeof<T>();
  for (let k = 0; k < count; k += 8, coefs += 64) {
    addEight<T>(
      sums + 8 * first, end, coefs,
      row<T>(values, offsets, k), row<T>(values, offsets, k + 1), row<T>(values, offsets, k + 2), row<T>(values, offsets, k + 3),
      row<T>(values, offsets, k + 4), row<T>(values, offsets, k + 5), row<T>(values, offsets, k + 6), row<T>(values, offsets, k + 7),
    );
  }
}

/** Copies a band of rows. `lists` holds the offsets of the source's rows, the target's, then of their columns. */
// prettier-ignore
export function copyBlock<T>(
  task: i32, from: usize, to: usize, lists: usize, count: usize, width: usize, band: usize, reach: usize,
): void {
  const columns = lists + 8 * count, columnsEnd = columns + 4 * width;
  for (let k = <usize>task * band; k < min(<usize>(task + 1) * band, count); k++) {
    const source = offset<T>(from, lists + 4 * k), target = offset<T>(to, lists + 4 * (count + k));
    // Reading a row in order fetches it sooner than jumping about in it would.
    for (let at = source; at < source + reach; at += 64) atomic.load<u8>(at);
    for (let at = columns, own = columnsEnd; at < columnsEnd; at += 4, own += 4) {
      store<T>(offset<T>(target, own), load<T>(offset<T>(source, at)));
    }
  }
}

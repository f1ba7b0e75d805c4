// @inline
function offset<T>(values: usize, entry: usize): usize {
  return values + load<usize>(entry) * sizeof<T>();
}

// @inline
function row<T>(values: usize, offsets: usize, at: i32): usize {
  return values + <usize>load<f64>(offsets + 8 * <usize>at) * sizeof<T>();
}

// @inline
function addScaled<T>(sum: v128, coef: v128, at: usize, pair: usize): v128 {
  const values =
    sizeof<T>() == 8
      ? v128.load(at + pair * 16)
      : f64x2.promote_low_f32x4(v128.load_zero<f64>(at + pair * 8));
  return f64x2.add(sum, f64x2.mul(coef, values));
}

// prettier-ignore
function addFour<T>(sum: usize, end: usize, r0: usize, r1: usize, r2: usize, r3: usize, coef: usize): void {
  const c0 = v128.load_splat<f64>(coef), c1 = v128.load_splat<f64>(coef, 8);
  const c2 = v128.load_splat<f64>(coef, 16), c3 = v128.load_splat<f64>(coef, 24);
  for (const step = 4 * sizeof<T>(); sum < end; sum += 32, r0 += step, r1 += step, r2 += step, r3 += step) {
    const low = addScaled<T>(addScaled<T>(v128.load(sum), c0, r0, 0), c1, r1, 0);
    v128.store(sum, addScaled<T>(addScaled<T>(low, c2, r2, 0), c3, r3, 0));
    const high = addScaled<T>(addScaled<T>(v128.load(sum, 16), c0, r0, 1), c1, r1, 1);
    v128.store(sum, addScaled<T>(addScaled<T>(high, c2, r2, 1), c3, r3, 1), 16);
  }
}

/** sums += Σ coef · row over one span of columns, in float64 and strictly in the order given. The rows' offsets follow `coefs`. */
// prettier-ignore
export function addRows<T>(
  task: i32, values: usize, coefs: usize, count: i32, sums: usize, stride: i32, span: i32,
): void {
  const first = <usize>(task * span), start = sums + 8 * first, end = sums + 8 * <usize>min(<i32>first + span, stride);
  const offsets = coefs + 8 * <usize>count;
  values += first * sizeof<T>();
  let k = 0;
  for (; k + 4 <= count; k += 4) {
    addFour<T>(
      start, end, row<T>(values, offsets, k), row<T>(values, offsets, k + 1),
      row<T>(values, offsets, k + 2), row<T>(values, offsets, k + 3), coefs + 8 * <usize>k,
    );
  }
  for (; k < count; k++) {
    const coef = v128.load_splat<f64>(coefs + 8 * <usize>k);
    for (let sum = start, at = row<T>(values, offsets, k); sum < end; sum += 16, at += 2 * sizeof<T>()) {
      v128.store(sum, addScaled<T>(v128.load(sum), coef, at, 0));
    }
  }
}

/** Copies a band of rows. `lists` holds the offsets of the source's rows, the target's, then of their columns. */
// prettier-ignore
export function copyBlock<T>(task: i32, from: usize, to: usize, lists: usize, count: usize, width: usize, band: usize): void {
  const columns = lists + 8 * count, columnsEnd = columns + 4 * width;
  for (let k = <usize>task * band; k < min(<usize>(task + 1) * band, count); k++) {
    const source = offset<T>(from, lists + 4 * k), target = offset<T>(to, lists + 4 * (count + k));
    for (let at = columns, own = columnsEnd; at < columnsEnd; at += 4, own += 4) {
      store<T>(offset<T>(target, own), load<T>(offset<T>(source, at)));
    }
  }
}

// The linear solver's loops. `src/linear/scalar.ts` has the same ones, and says what each does.
// A row is the entries from `start` up to `end`; `indices` is 0 for dense data.

// @inline
function int(list: usize, at: i32): i32 {
  return load<i32>(list + ((<usize>at) << 2));
}

// @inline
function address<T>(base: usize, at: i32): usize {
  return base + <usize>at * sizeof<T>();
}

// @inline
function pair<T>(at: usize): v128 {
  return sizeof<T>() == 8 ? v128.load(at) : f64x2.promote_low_f32x4(v128.load_zero<f64>(at));
}

// prettier-ignore
// @inline
function dot<T>(values: usize, indices: usize, start: i32, end: i32, v: usize): f64 {
  let at = address<T>(values, start), sum: f64 = 0;
  if (indices) {
    let sums = f64x2.splat(0);
    for (; start + 1 < end; start += 2, at += 2 * sizeof<T>()) {
      const first = v128.load_zero<f64>(address<f64>(v, int(indices, start)));
      const both = v128.load_lane<f64>(address<f64>(v, int(indices, start + 1)), first, 1);
      sums = f64x2.add(sums, f64x2.mul(pair<T>(at), both));
    }
    if (start < end) sum += <f64>load<T>(at) * load<f64>(address<f64>(v, int(indices, start)));
    return sum + f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
  }
  let a = f64x2.splat(0), b = a, c = a, d = a;
  for (; start + 8 <= end; start += 8, at += 8 * sizeof<T>(), v += 64) {
    a = f64x2.add(a, f64x2.mul(pair<T>(at), v128.load(v)));
    b = f64x2.add(b, f64x2.mul(pair<T>(at + 2 * sizeof<T>()), v128.load(v, 16)));
    c = f64x2.add(c, f64x2.mul(pair<T>(at + 4 * sizeof<T>()), v128.load(v, 32)));
    d = f64x2.add(d, f64x2.mul(pair<T>(at + 6 * sizeof<T>()), v128.load(v, 48)));
  }
  for (; start < end; start++, at += sizeof<T>(), v += 8) sum += <f64>load<T>(at) * load<f64>(v);
  a = f64x2.add(f64x2.add(a, b), f64x2.add(c, d));
  return sum + f64x2.extract_lane(a, 0) + f64x2.extract_lane(a, 1);
}

// prettier-ignore
function add<T>(values: usize, indices: usize, start: i32, end: i32, v: usize, factor: f64): void {
  let at = address<T>(values, start);
  if (indices) {
    for (; start < end; start++, at += sizeof<T>()) {
      const to = address<f64>(v, int(indices, start));
      store<f64>(to, load<f64>(to) + factor * <f64>load<T>(at));
    }
    return;
  }
  const both = f64x2.splat(factor);
  for (; start + 4 <= end; start += 4, at += 4 * sizeof<T>(), v += 32) {
    v128.store(v, f64x2.add(v128.load(v), f64x2.mul(both, pair<T>(at))));
    v128.store(v, f64x2.add(v128.load(v, 16), f64x2.mul(both, pair<T>(at + 2 * sizeof<T>()))), 16);
  }
  for (; start < end; start++, at += sizeof<T>(), v += 8) store<f64>(v, load<f64>(v) + factor * <f64>load<T>(at));
}

// prettier-ignore
export function norms<T>(
  task: i32, first: i32, size: i32, count: i32, values: usize, indices: usize, indptr: usize, cols: i32,
  out: usize,
): void {
  for (let row = first + task * size, last = min(row + size, count); row < last; row++) {
    let at = int(indptr, row), sums = f64x2.splat(0);
    const end = int(indptr, row + 1);
    for (; at + 4 <= end; at += 4) {
      const a = pair<T>(address<T>(values, at)), b = pair<T>(address<T>(values, at + 2));
      sums = f64x2.add(sums, f64x2.add(f64x2.mul(a, a), f64x2.mul(b, b)));
    }
    let sum = f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
    for (; at < end; at++) sum += <f64>load<T>(address<T>(values, at)) * <f64>load<T>(address<T>(values, at));
    store<f64>(address<f64>(out, row), sum);
  }
}

// prettier-ignore
export function products<T>(
  task: i32, first: i32, size: i32, count: i32, values: usize, indices: usize, indptr: usize, cols: i32,
  rows: usize, out: usize, v: usize,
): void {
  for (let k = first + task * size, last = min(k + size, count); k < last; k++) {
    const row = int(rows, k), product = dot<T>(values, indices, int(indptr, row), int(indptr, row + 1), v);
    store<f64>(address<f64>(out, k), product + load<f64>(address<f64>(v, cols)));
  }
}

// prettier-ignore
export function accumulate<T>(
  task: i32, first: i32, size: i32, count: i32, values: usize, indices: usize, indptr: usize, cols: i32,
  rows: usize, coefs: usize, v: usize,
): void {
  for (let k = first, last = min(k + size, count); k < last; k++) {
    const row = int(rows, k), coef = load<f64>(address<f64>(coefs, k));
    if (coef == 0) continue;
    add<T>(values, indices, int(indptr, row), int(indptr, row + 1), v, coef);
    store<f64>(address<f64>(v, cols), load<f64>(address<f64>(v, cols)) + coef);
  }
}

// prettier-ignore
export function outer<T>(
  task: i32, first: i32, size: i32, count: i32, values: usize, indices: usize, indptr: usize, cols: i32,
  rows: usize, coefs: usize, matrix: usize,
): void {
  for (let k = first, last = min(k + size, count); k < last; k++) {
    const row = int(rows, k), start = int(indptr, row), end = int(indptr, row + 1);
    for (let at = start; at < end; at++) {
      const factor = load<f64>(address<f64>(coefs, k)) * <f64>load<T>(address<T>(values, at));
      const column = indices ? int(indices, at) : at - start;
      if (factor != 0) add<T>(values, indices, start, at + 1, address<f64>(matrix, column * (cols + 1)), factor);
    }
  }
}

// prettier-ignore
export function sweep<T>(
  task: i32, first: i32, size: i32, count: i32, values: usize, indices: usize, indptr: usize, cols: i32,
  order: usize, records: usize, v: usize, state: usize, threshold: f64,
): void {
  let sum = load<f64>(state), bias = load<f64>(state, 8), kept = <i32>load<f64>(state, 16);
  let gain = load<f64>(state, 24), gap = load<f64>(state, 32), worst = load<f64>(state, 40);
  let touched = 0;
  for (let k = first, last = min(k + size, count); k < last; k++) {
    if (indices && k + 8 < count) {
      // Short rows in random order wait on memory, and WebAssembly prefetches only by loading.
      const soon = <i32>load<f64>(address<f64>(records, 8 * int(order, k + 4)), 48);
      touched ^= int(records, 16 * int(order, k + 8)) ^ int(indices, soon) ^ int(indices, soon + 15);
      touched ^= load<i32>(address<T>(values, soon)) ^ load<i32>(address<T>(values, soon + 15));
    }
    const variable = int(order, k), record = address<f64>(records, 8 * variable);
    const beta = load<f64>(record), low = load<f64>(record, 8), high = load<f64>(record, 16);
    const offset = load<f64>(record, 32), curvature = load<f64>(record, 40);
    const start = <i32>load<f64>(record, 48), end = <i32>load<f64>(record, 56);
    const residual = load<f64>(record, 24) - dot<T>(values, indices, start, end, v) - offset * sum - bias;
    const room = (residual > 0 ? high : low) - beta;
    if (room == 0 && abs(residual) > threshold) continue;
    store<i32>(address<i32>(order, kept++), variable);
    if (room == 0 || residual == 0) continue;
    let step = residual / curvature, next = beta + step;
    if (abs(step) >= abs(room)) { step = room; next = residual > 0 ? high : low; }
    store<f64>(record, next);
    add<T>(values, indices, start, end, v, step);
    sum += step;
    bias += step * offset;
    gain += step * (residual - 0.5 * step * curvature);
    gap += isFinite(room) ? room * residual : abs(next * residual);
    if (abs(residual) > worst) worst = abs(residual);
  }
  store<f64>(state, sum); store<f64>(state, bias, 8); store<f64>(state, <f64>kept, 16);
  store<f64>(state, gain, 24); store<f64>(state, gap, 32); store<f64>(state, worst, 40);
  store<i32>(state, touched, 48);
}

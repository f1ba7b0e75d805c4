// Passes over one group of an active set. `src/solve/active-set.ts` describes the arrays; it and
// `src/working-set/select.ts` hold the scalar counterparts.

// @inline
function real(array: usize, at: i32): f64 {
  return load<f64>(array + ((<usize>at) << 3));
}

/** Writes each pull, and to `out` the largest that may rise, the smallest that may fall, and their sum. */
// prettier-ignore
export function scan(
  start: i32, end: i32, product: usize, row: usize, linear: usize, ceiling: usize, floor: usize, pull: usize, out: usize,
): void {
  let top = -Infinity, bottom = Infinity, total: f64 = 0;
  for (let at = start; at < end; at++) {
    const value = -(real(product, load<i32>(row + ((<usize>at) << 2))) + real(linear, at));
    store<f64>(pull + ((<usize>at) << 3), value);
    total += value;
    if (value - real(ceiling, at) > top) top = value;
    if (value + real(floor, at) < bottom) bottom = value;
  }
  store<f64>(out, top);
  store<f64>(out, bottom, 8);
  store<f64>(out, total, 16);
}

/** Offers sign · (pull − level) − barrier of every `step`th variable to a heap of (score, variable), lowest at its root. */
// prettier-ignore
export function offer(
  start: i32, end: i32, step: i32, pull: usize, barrier: usize, sign: f64, level: f64, heap: usize, size: i32,
): void {
  const last = heap + ((<usize>size) << 4) - 16;
  for (let at = start, bar = load<f64>(heap); at < end; at += step) {
    const score = sign * (real(pull, at) - level) - real(barrier, at);
    if (!(score > bar)) continue;
    let node = heap;
    for (let child = heap + 16; child <= last; child = 2 * node - heap + 16) {
      child += <usize>(<i32>(child < last) & <i32>(load<f64>(child, 16) < load<f64>(child))) << 4;
      if (load<f64>(child) >= score) break;
      v128.store(node, v128.load(child));
      node = child;
    }
    store<f64>(node, score);
    store<f64>(node, at, 8);
    bar = load<f64>(heap);
  }
}

// SMO on one tile. `src/working-set/climb.ts` is the scalar counterpart and describes the arrays.
//
// A maximum and its position are found in one pass: the position rides in the value's lowest bits,
// and a variable that may not move has its value made NaN, which `pmax` passes over.

const POSITION = 0xfff;

// @inline
function at<T>(array: usize, position: i32): usize {
  return array + <usize>position * sizeof<T>();
}

/** Writes the tag that makes a value a key: its position, or all ones when not `allowed`. */
// @inline
function setTag<T>(tags: usize, position: i32, allowed: bool): void {
  if (sizeof<T>() == 4) store<i32>(at<T>(tags, position), allowed ? position : -1);
  else store<i64>(at<T>(tags, position), allowed ? position : -1);
}

/** Goes through memory, since V8 would repeat a plain splat on every pass of a loop. */
// @inline
function spread<T>(record: usize, value: f64): v128 {
  store<T>(record, <T>value);
  return v128.load_splat<T>(record);
}

// @inline
function largest<T>(keys: v128): v128 {
  const half = v128.pmax<T>(keys, v128.shuffle<f64>(keys, keys, 1, 0));
  return sizeof<T>() == 8 ? half : f32x4.pmax(half, v128.shuffle<f32>(half, half, 1, 0, 3, 2));
}

// prettier-ignore
export function climb<T extends number>(
  _task: i32, tile: usize, stride: i32, vectors: usize, variables: usize, segments: usize, groups: i32,
  tolerance: f64, leastCurvature: f64, maxSteps: i32, record: usize,
): void {
  const bytes = at<T>(0, stride);
  const pull = vectors, diagonal = pull + bytes, rise = diagonal + bytes, fall = rise + bytes;
  const beta = variables, lower = at<f64>(beta, stride), upper = at<f64>(lower, stride);
  const size = load<i32>(at<i32>(segments, groups));
  for (let k = 0; k < size; k++) {
    const value = load<f64>(at<f64>(beta, k));
    setTag<T>(rise, k, value < load<f64>(at<f64>(upper, k)));
    setTag<T>(fall, k, value > load<f64>(at<f64>(lower, k)));
  }
  const floor = spread<T>(record, leastCurvature), none = v128.splat<T>(<T>-1e37), zero = spread<T>(record, 0);
  // This keeps a key of zero gain from being subnormal.
  const leastGain = spread<T>(record, 1e-30);
  if (sizeof<T>() == 4) store<i32>(record, ~POSITION);
  else store<i64>(record, ~POSITION);
  const highBits = v128.load_splat<T>(record);
  let rowI = tile, rowJ = tile, step: f64 = 0, steps = 0;
  for (; ; steps++) {
    // The last step's change to the pulls is applied in the same pass that finds the next pair.
    const moved = spread<T>(record, step);
    let i = -1, j = -1, bestGain: f64 = 0, gap: f64 = 0;
    for (let group = 0; group < groups; group++) {
      const start = at<T>(0, load<i32>(at<i32>(segments, group)));
      const end = at<T>(0, load<i32>(at<i32>(segments, group + 1)));
      let keys = none;
      for (let k = start; k < end; k += 16) {
        const change = v128.mul<T>(moved, v128.sub<T>(v128.load(rowI + k), v128.load(rowJ + k)));
        const value = v128.sub<T>(v128.load(pull + k), change);
        v128.store(pull + k, value);
        keys = v128.pmax<T>(keys, v128.or(v128.and(value, highBits), v128.load(rise + k)));
      }
      keys = largest<T>(keys);
      if (v128.extract_lane<T>(keys, 0) <= <T>-1e37) continue;
      const first = i32x4.extract_lane(keys, 0) & POSITION, row = tile + <usize>first * bytes;
      const top = v128.load_splat<T>(at<T>(pull, first)), own = v128.load_splat<T>(at<T>(diagonal, first));
      let widest = zero;
      keys = none;
      for (let k = start; k < end; k += 16) {
        const tag = v128.load(fall + k), cross = v128.load(row + k);
        const slope = v128.pmax<T>(v128.sub<T>(top, v128.load(pull + k)), zero);
        const curvature = v128.sub<T>(v128.add<T>(own, v128.load(diagonal + k)), v128.add<T>(cross, cross));
        const gain = v128.div<T>(v128.mul<T>(slope, slope), v128.pmax<T>(curvature, floor));
        widest = v128.pmax<T>(widest, v128.or(slope, tag));
        keys = v128.pmax<T>(keys, v128.or(v128.and(v128.pmax<T>(gain, leastGain), highBits), tag));
      }
      keys = largest<T>(keys);
      gap = max(gap, <f64>v128.extract_lane<T>(largest<T>(widest), 0));
      const gain = <f64>v128.extract_lane<T>(keys, 0);
      if (gain > bestGain) {
        bestGain = gain;
        i = first;
        j = i32x4.extract_lane(keys, 0) & POSITION;
      }
    }
    if (i < 0 || gap <= tolerance || steps == maxSteps) break;

    rowI = tile + <usize>i * bytes;
    rowJ = tile + <usize>j * bytes;
    const slope = <f64>load<T>(at<T>(pull, i)) - <f64>load<T>(at<T>(pull, j));
    if (!(slope > 0)) break;
    const curvature = <f64>load<T>(at<T>(diagonal, i)) + <f64>load<T>(at<T>(diagonal, j)) - 2 * <f64>load<T>(at<T>(rowI, j));
    const ideal = slope / max(curvature, leastCurvature);
    const oldI = load<f64>(at<f64>(beta, i)), upperI = load<f64>(at<f64>(upper, i));
    const oldJ = load<f64>(at<f64>(beta, j)), lowerJ = load<f64>(at<f64>(lower, j));
    step = min(ideal, min(upperI - oldI, oldJ - lowerJ));
    const newI = step == upperI - oldI ? upperI : min(upperI, oldI + step);
    const newJ = step == oldJ - lowerJ ? lowerJ : max(lowerJ, oldJ - step);
    store<f64>(at<f64>(beta, i), newI);
    store<f64>(at<f64>(beta, j), newJ);
    setTag<T>(rise, i, newI < upperI);
    setTag<T>(fall, i, newI > load<f64>(at<f64>(lower, i)));
    setTag<T>(rise, j, newJ < load<f64>(at<f64>(upper, j)));
    setTag<T>(fall, j, newJ > lowerJ);
    store<f64>(record, i, 8);
    store<f64>(record, j, 16);
    store<f64>(record, ideal, 24);
    store<f64>(record, min(load<f64>(record, 32), curvature), 32);
  }
  store<f64>(record, steps);
}

// The inverted index of rare features. A posting is a column that has the feature, then its value.
import { address, int, PRODUCT, warm } from './common';

/** The first of some ascending postings whose column is at least `column`. */
function seek<T>(postings: usize, low: i32, high: i32, column: i32): i32 {
  while (low < high) {
    const middle = (low + high) >>> 1;
    const before = load<i32>(address<T>(postings, 2 * middle)) < column;
    low = select(middle + 1, low, before);
    high = select(high, middle, before);
  }
  return low;
}

/** Adds the terms of a row's rare entries to the columns from `first` up to `last`, or to all. */
// prettier-ignore
export function scatter<T extends number, Op>(
  out: usize, first: i32, last: i32, all: bool, feature: usize, featureEnd: usize, value: usize,
  starts: usize, postings: usize,
): void {
  // Loads that wait for nothing overlap their cache misses, which the sums would meet one by one.
  for (let at = feature; all && at < featureEnd; at += 4) {
    const low = int(starts, load<i32>(at)), high = int(starts, load<i32>(at) + 1);
    warm(address<T>(postings, 2 * low), address<T>(postings, 2 * high));
  }
  for (; feature < featureEnd; feature += 4, value += sizeof<T>()) {
    const x = load<T>(value);
    let low = int(starts, load<i32>(feature)), high = int(starts, load<i32>(feature) + 1);
    if (!all) high = seek<T>(postings, (low = seek<T>(postings, low, high, first)), high, last);
    const end = address<T>(postings, 2 * high);
    for (let posting = address<T>(postings, 2 * low); posting < end; posting += 2 * sizeof<T>()) {
      const z = load<T>(posting, sizeof<T>()), at = address<T>(out, load<i32>(posting));
      const term = alignof<Op>() == PRODUCT ? x * z : x * z > 0 ? min(abs(x), abs(z)) : 0;
      store<T>(at, load<T>(at) + term);
    }
  }
}

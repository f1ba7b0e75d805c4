// Turns a batch of rows into the lists that `src/tiles/panel/listing.ts` describes. The rows start at
// `first`, and their values, float32 if `single`, at `source`. Each loop says whether they all fit.
import { address, int } from './common';

// @inline
function given(source: usize, single: bool, at: i32): f64 {
  return single ? <f64>load<f32>(address<f32>(source, at)) : load<f64>(address<f64>(source, at));
}

/** Ends a row, and keeps the greatest length so far and its row in `longest`. */
function close(row: i32, starts: usize, rare: i32, end: i32, longest: usize, length: f64): void {
  store<i32>(address<i32>(starts, 2 * row), rare, 4);
  store<i32>(address<i32>(starts, 2 * row), end, 8);
  if (!(length > load<f64>(longest))) return;
  store<f64>(longest, length);
  store<f64>(longest, row, 8);
}

/** Dense rows less a centre. Unless `full`, zeros are left out. */
// prettier-ignore
export function listDense<T>(
  first: i32, count: i32, source: usize, single: bool, starts: usize, features: usize, values: usize, terms: usize,
  longest: usize, centre: usize, width: i32, full: bool, byNorms: bool,
): bool {
  for (let row = first, at = 0; row < first + count; row++) {
    let next = int(starts, 2 * row), length: f64 = 0;
    for (let feature = 0; feature < width; feature++) {
      const value = <T>(given(source, single, at++) - load<f64>(address<f64>(centre, feature)));
      if (!full) store<i32>(address<i32>(features, next), feature);
      store<T>(address<T>(values, next), value);
      length += <f64>value * <f64>value;
      next += <i32>full | <i32>(<f64>value != 0);
    }
    store<T>(address<T>(terms, row), <T>select<f64>(length, 0, byNorms));
    close(row, starts, next, next, longest, length);
  }
  return true;
}

/** Dense rows on a grid, two 16-bit values to an entry. A row fits if it is short and barely moved. */
// prettier-ignore
export function listPairs_f32(
  first: i32, count: i32, source: usize, single: bool, starts: usize, features: usize, values: usize, terms: usize,
  longest: usize, centre: usize, width: i32, full: bool, perUnit: f64, slack: f64, limit: f64,
): bool {
  for (let row = first, at = 0; row < first + count; row++) {
    let next = int(starts, 2 * row), length: f64 = 0, moved: f64 = 0;
    for (let feature = 0; feature < width; feature += 2) {
      const low = (given(source, single, at++) - load<f64>(address<f64>(centre, feature))) * perUnit;
      const high = feature + 1 < width ? (given(source, single, at++) - load<f64>(address<f64>(centre, feature), 8)) * perUnit : 0;
      const wholeLow = nearest(low), wholeHigh = nearest(high);
      length += wholeLow * wholeLow + wholeHigh * wholeHigh;
      moved += (low - wholeLow) * (low - wholeLow) + (high - wholeHigh) * (high - wholeHigh);
      // Adding a large constant leaves a whole number in the low bits, sooner than a conversion does.
      const pair = (<i32>reinterpret<i64>(wholeLow + 6755399441055744.0) & 0xffff) | (<i32>reinterpret<i64>(wholeHigh + 6755399441055744.0) << 16);
      if (!full) store<i32>(address<i32>(features, next), feature >> 1);
      store<i32>(address<i32>(values, next), pair);
      next += <i32>full | <i32>(pair != 0);
    }
    if (!(moved <= slack && length <= limit)) return false;
    store<i32>(address<i32>(terms, row), <i32>length);
    close(row, starts, next, next, longest, length);
  }
  return true;
}

/** Sparse rows. A column's slot is its place in the panel, where the first are `centred`, or ~place in the index. */
// prettier-ignore
export function listSparse<T>(
  first: i32, count: i32, source: usize, single: bool, starts: usize, features: usize, values: usize, terms: usize,
  longest: usize, centre: usize, centred: i32, absolute: bool, slots: usize, cols: i32, indices: usize, indptr: usize,
): bool {
  for (let row = first; row < first + count; row++, indptr += 4) {
    const start = int(starts, 2 * row);
    let next = start, end = start + centred;
    for (let at = int(indptr, 0); at < int(indptr, 1); at++) end += <i32>(slotOf(slots, cols, int(indices, at)) >= <u32>centred);
    for (let slot = 0; slot < centred; slot++, next++) {
      store<i32>(address<i32>(features, next), slot);
      store<T>(address<T>(values, next), <T>-load<f64>(address<f64>(centre, slot)));
    }
    // Common entries fill the row from the front and rare ones from the back, with no branch.
    for (let at = int(indptr, 0), back = end; at < int(indptr, 1); at++) {
      const slot = <i32>slotOf(slots, cols, int(indices, at)), rare = slot >> 31, value = given(source, single, at);
      if (<u32>slot < <u32>centred) {
        store<T>(address<T>(values, start + slot), <T>(value - load<f64>(address<f64>(centre, slot))));
        continue;
      }
      back += rare;
      const place = select(back, next, rare);
      next += rare + 1;
      store<i32>(address<i32>(features, place), slot ^ rare);
      store<T>(address<T>(values, place), <T>value);
    }
    let length: f64 = 0;
    for (let at = start; at < end; at++) {
      const value = <f64>load<T>(address<T>(values, at));
      length += absolute ? abs(value) : value * value;
    }
    store<T>(address<T>(terms, row), <T>length);
    close(row, starts, next, end, longest, length);
  }
  return true;
}

/** An unknown column takes the index's first place, which has no postings. */
// @inline
function slotOf(slots: usize, cols: i32, column: i32): u32 {
  return <u32>column < <u32>cols ? int(slots, column) : ~0;
}

// Makes listed rows into the columns that `panel.ts` reads.
import { address, int } from './common';

/** Lays out the common features of one span of columns, and gathers their `terms`. */
// prettier-ignore
export function packPanel<T>(
  task: i32, span: i32, index: usize, count: i32, stride: i32, full: bool, starts: usize, features: usize, values: usize,
  terms: usize, panel: usize, common: i32, columnTerms: usize,
): void {
  const lanes = 64 / <i32>sizeof<T>(), zero = i32x4.splat(0);
  for (let column = task * span; column < min((task + 1) * span, stride); column++) {
    const lane = column & (lanes - 1), base = address<T>(panel, (column - lane) * common + lane);
    const end = base + ((<usize>common) << 6), real = column < count, row = real ? int(index, column) : 0;
    if (lane == 0 && (!full || column + lanes > count)) for (let at = base; at < end; at += 16) v128.store(at, zero);
    store<T>(address<T>(columnTerms, column), real && terms ? load<T>(address<T>(terms, row)) : <T>0);
    if (!real) continue;
    let value = address<T>(values, int(starts, 2 * row));
    if (full) {
      for (let at = base; at < end; at += 64, value += sizeof<T>()) store<T>(at, load<T>(value));
      continue;
    }
    for (let at = int(starts, 2 * row), last = int(starts, 2 * row + 1); at < last; at++, value += sizeof<T>()) {
      store<T>(base + ((<usize>int(features, at)) << 6), load<T>(value));
    }
  }
}

/** For each rare feature, its postings (a column that has it, then the value), by a counting sort. */
// prettier-ignore
export function invert<T>(
  _task: i32, index: usize, count: i32, starts: usize, features: usize, values: usize,
  rare: i32, ends: usize, postings: usize,
): void {
  for (let feature = 0; feature <= rare; feature += 4) v128.store(address<i32>(ends, feature), i32x4.splat(0));
  for (let column = 0; column < count; column++) {
    const row = int(index, column);
    for (let at = int(starts, 2 * row + 1), end = int(starts, 2 * row + 2); at < end; at++) {
      const tally = address<i32>(ends, int(features, at));
      store<i32>(tally, load<i32>(tally) + 1);
    }
  }
  for (let feature = 0, total = 0; feature <= rare; feature++) {
    store<i32>(address<i32>(ends, feature), (total += int(ends, feature)));
  }
  // Filling backwards turns each feature's end into its start.
  for (let column = count - 1; column >= 0; column--) {
    const row = int(index, column);
    for (let at = int(starts, 2 * row + 1), end = int(starts, 2 * row + 2); at < end; at++) {
      const tally = address<i32>(ends, int(features, at)), posting = load<i32>(tally) - 1;
      store<i32>(tally, posting);
      store<i32>(address<T>(postings, 2 * posting), column);
      store<T>(address<T>(postings, 2 * posting), load<T>(address<T>(values, at)), sizeof<T>());
    }
  }
}

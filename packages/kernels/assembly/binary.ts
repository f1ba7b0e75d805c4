// Rows of zeros and ones. A measure is a small count, summed 64 columns at a time in bytes and then
// looked up in a table of kernel values. The panel has one line of `pitch` bytes for each feature.
import { address, int } from './common';

/** Writes `mark` where a column has a feature. For a distance, line 0 counts each column's features. */
// prettier-ignore
export function packBinary(
  _task: i32, index: usize, count: i32, starts: usize, lines: usize,
  panel: usize, pitch: i32, panelBytes: usize, mark: i32,
): void {
  for (let at = panel; at < panel + panelBytes; at += 16) v128.store(at, i32x4.splat(0));
  for (let column = 0; column < count; column++, panel++) {
    const first = int(starts, int(index, column)), end = int(starts, int(index, column) + 1);
    if (mark < 0) store<i8>(panel, end - first);
    for (let at = first; at < end; at++) store<i8>(address<i8>(panel, int(lines, at) * pitch), mark);
  }
}

// prettier-ignore
function addLines(out: usize, count: usize, panel: usize, pitch: usize, first: usize, end: usize): void {
  for (const outEnd = out + count; out < outEnd; out += 64, panel += 64) {
    let s0 = v128.load(panel), s1 = v128.load(panel, 16), s2 = v128.load(panel, 32), s3 = v128.load(panel, 48);
    for (let line = first; line < end; line += 4) {
      const z = panel + load<usize>(line) * pitch;
      s0 = i8x16.add(s0, v128.load(z)); s1 = i8x16.add(s1, v128.load(z, 16));
      s2 = i8x16.add(s2, v128.load(z, 32)); s3 = i8x16.add(s3, v128.load(z, 48));
    }
    v128.store(out, s0); v128.store(out, s1, 16); v128.store(out, s2, 32); v128.store(out, s3, 48);
  }
}

/** Widens in place, and so from the back. */
function lookUp(out: usize, count: usize, table: usize): void {
  for (let from = out + count, to = out + 4 * count; from > out;) {
    from -= 4;
    to -= 16;
    store<i32>(to, int(table, load<i8>(from, 3)), 12);
    store<i32>(to, int(table, load<i8>(from, 2)), 8);
    store<i32>(to, int(table, load<i8>(from, 1)), 4);
    store<i32>(to, int(table, load<i8>(from)));
  }
}

// prettier-ignore
export function fillBinary_f32(
  task: i32, rows: usize, offsets: usize, rowCount: i32, out: usize,
  stride: i32, taskRows: i32, taskColumns: i32, table: usize,
  starts: usize, lines: usize, panel: usize, pitch: usize, mark: i32,
): void {
  const bands = (rowCount + taskRows - 1) / taskRows, firstRow = (task % bands) * taskRows;
  const column = (task / bands) * taskColumns, count = min(taskColumns, stride - column);
  for (let row = firstRow; row < min(firstRow + taskRows, rowCount); row++) {
    const first = int(starts, int(rows, row)), end = int(starts, int(rows, row) + 1);
    const to = address<f32>(out, int(offsets, row) + column);
    addLines(to, count, address<i8>(panel, column), pitch, address<i32>(lines, first), address<i32>(lines, end));
    lookUp(to, count, address<f32>(table, mark < 0 ? end - first : 0));
  }
}

import type { Scanner } from './scanner.js';

const FOUR_COLONS = 0x3a3a3a3a;

/** Collects the `index:value` pairs of each line as compressed rows, with the file's own indices. */
export class SparseRows {
  private readonly values: Float64Array;
  private readonly indices: Int32Array;
  private readonly indptr = [0];
  private largest = 0;
  hasIndexZero = false;

  constructor(private readonly scanner: Scanner) {
    // The pairs that the file really holds size the arrays, never a count that it claims.
    const pairs = countColons(scanner.bytes);
    this.values = new Float64Array(pairs);
    this.indices = new Int32Array(pairs);
  }

  /** Reads the rest of the line as one row. */
  readRow(): void {
    const { scanner, values, indices, indptr } = this;
    const start = indptr[indptr.length - 1];
    let end = start;
    let previous = -1;
    let ascending = true;
    while (scanner.hasToken()) {
      const index = scanner.index();
      if (index < 0) continue;
      if (index <= previous) ascending = false;
      previous = index;
      values[end] = scanner.number('the value');
      indices[end++] = index;
    }
    if (!ascending) this.sort(start, end);
    if (end > start) {
      if (indices[start] === 0) this.hasIndexZero = true;
      this.largest = Math.max(this.largest, indices[end - 1]);
    }
    indptr.push(end);
  }

  /**
   * The rows with `firstIndex` as column 0. An index 0 that comes before the first column becomes a
   * new last one, from `spareColumn` on, where it counts as any feature that a model has not seen.
   */
  finish(
    firstIndex: 0 | 1,
    spareColumn = 0,
  ): { values: Float64Array; indices: Int32Array; indptr: Int32Array; cols: number } {
    const indptr = Int32Array.from(this.indptr);
    const values = this.values.subarray(0, indptr[indptr.length - 1]);
    const indices = this.indices.subarray(0, values.length);
    let cols = Math.max(this.largest + 1 - firstIndex, 1);
    if (firstIndex === 1) for (let k = 0; k < indices.length; k++) indices[k]--;
    if (firstIndex === 1 && this.hasIndexZero) {
      cols = Math.max(cols, spareColumn) + 1;
      for (let row = 0; row + 1 < indptr.length; row++) {
        const [start, end] = [indptr[row], indptr[row + 1]];
        if (start === end || indices[start] >= 0) continue;
        indices[start] = cols - 1;
        this.sort(start, end);
      }
    }
    return { values, indices, indptr, cols };
  }

  private sort(start: number, end: number): void {
    const { values, indices } = this;
    const pairs = Array.from(indices.subarray(start, end), (index, k) => ({
      index,
      value: values[start + k],
    })).sort((a, b) => a.index - b.index);
    pairs.forEach(({ index, value }, k) => {
      if (index === pairs[k - 1]?.index) this.scanner.fail(`index ${index} appears twice`);
      indices[start + k] = index;
      values[start + k] = value;
    });
  }
}

/** At least the number of colons, and at most a few more. */
function countColons(bytes: Uint8Array): number {
  const start = Math.min(-bytes.byteOffset & 3, bytes.length);
  const length = (bytes.length - start) >> 2;
  if (length === 0) return bytes.length;
  const words = new Int32Array(bytes.buffer, bytes.byteOffset + start, length);
  // The bytes outside whole words may be colons too.
  let count = 6;
  for (let at = 0; at < length; at += 4096)
    count += colonsIn(words, at, Math.min(at + 4096, length));
  return count;
}

/** Four bytes at a time: a colon becomes a zero byte, each zero byte a 1, and a product sums the four. */
function colonsIn(words: Int32Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) {
    const word = words[at] ^ FOUR_COLONS;
    const zeros = ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word | 0x7f7f7f7f);
    count += Math.imul(zeros >>> 7, 0x01010101) >>> 24;
  }
  return count;
}

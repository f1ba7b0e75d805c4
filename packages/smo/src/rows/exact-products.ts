import { range } from '@svm/kernels';
import { packedOffsets, sumError } from '@svm/kernels/runtime';
import type { Steps } from '@svm/kernels/runtime';
import type { Floats } from '@svm/kernels';
import { pickRows } from '../arrays.js';
import type { Source } from '../problem/source.js';
import { addRows } from './row-loops.js';

/** Which entries of K · weights to compute. */
interface Request {
  readonly dataRows: Int32Array;
  /** One for each of `dataRows`. */
  readonly weights: Float64Array;
  /** Places in `dataRows`; they may repeat. */
  readonly wanted: Int32Array;
  /** The error that float32 may leave, if it is to be used. */
  readonly allowed: number;
}

/** The wanted entries are taken this many at a time, against this many rows at a time. */
const BLOCK = 256;
const BATCH = 4096;
/** Rows are copied in parts of about this size, two at a time. */
const PART_BYTES = 2 ** 24;

function dot(values: Floats, offset: number, coefs: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < coefs.length; at++) sum += values[offset + at] * coefs[at];
  return sum;
}

/** Computes the wanted entries afresh. Gives their places, their values and the error left in them. */
export function* exactProducts(
  source: Source,
  { dataRows, weights, wanted, allowed }: Request,
): Steps<{ rows: number[]; sums: Float64Array; left: number }> {
  const { workspace } = source;
  // Rows are listed as: wanted but unweighted, wanted and weighted, then only weighted.
  const isWanted = new Set(wanted);
  const unweighted = [...isWanted].filter((row) => weights[row] === 0);
  const rows = [...unweighted, ...[...isWanted].filter((row) => weights[row] !== 0)];
  const listed = [...rows];
  weights.forEach((weight, row) => weight !== 0 && !isWanted.has(row) && listed.push(row));
  const coefs = Float64Array.from(listed, (row) => weights[row]);
  const subset = pickRows(dataRows, new Int32Array(listed));
  const sums = new Float64Array(rows.length);
  let left = 0;

  /** Adds what a part of the weighted rows gives to a part of the wanted ones, and the reverse. */
  function* addParts(start: number, end: number, otherStart: number, otherEnd: number): Steps {
    // The other part follows in the copy, unless the two overlap.
    const shift = Math.max(0, otherStart - end);
    const copied = subset.filter(
      (_, at) => at >= start && (at < end || (at >= end + shift && at < otherEnd)),
    );
    let tiles = allowed > 0 ? yield* source.subset(copied, 'float32') : undefined;
    if (!tiles || sumError(tiles.roundoff, coefs) > allowed) {
      tiles?.free();
      tiles = yield* source.subset(copied, 'float64');
    }
    left = Math.max(left, sumError(tiles.roundoff, coefs));
    const values = workspace.alloc(tiles.Values, Math.min(BATCH, copied.length) * BLOCK);
    const blockSums = workspace.alloc(Float64Array, BLOCK);
    for (let first = start, last; first < end; first = last) {
      const weighted = first >= unweighted.length;
      last = Math.min(first + BLOCK, end, weighted ? end : unweighted.length);
      const columns = yield* tiles.columns(range(last - first, first - start));
      const own = coefs.subarray(first, last);
      const totals = blockSums.fill(0).subarray(0, columns.stride);
      // The matrix is symmetric, so a block starts at the diagonal, and what lies below counts twice.
      for (let top = Math.max(first, otherStart); top < otherEnd; top += BATCH) {
        const count = Math.min(BATCH, otherEnd - top);
        const offsets = packedOffsets(count, columns.stride);
        yield* columns.fill(range(count, top - start - shift), values, offsets);
        yield* addRows(workspace, values, offsets, coefs.subarray(top, top + count), totals);
        for (let k = Math.max(top, last); weighted && k < Math.min(top + count, rows.length); k++) {
          sums[k] += dot(values, offsets[k - top], own);
        }
      }
      for (let k = first; k < last; k++) sums[k] += totals[k - first];
      columns.free();
    }
    tiles.free();
    workspace.free(values, blockSums);
  }

  const part = Math.min(
    listed.length,
    Math.max(2 * BLOCK, Math.floor(PART_BYTES / source.rowBytes)),
  );
  for (let start = 0; start < rows.length; start += part) {
    for (let other = start; other < listed.length; other += part) {
      const [from, to] = [
        Math.max(other, unweighted.length),
        Math.min(other + part, listed.length),
      ];
      if (from < to) yield* addParts(start, Math.min(start + part, rows.length), from, to);
    }
  }
  return { rows, sums, left };
}

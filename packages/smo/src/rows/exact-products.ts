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
  const isWanted = new Set(wanted);
  const unweighted = [...isWanted].filter((row) => weights[row] === 0);
  const rows = [...unweighted, ...[...isWanted].filter((row) => weights[row] !== 0)];
  const listed = [...rows];
  weights.forEach((weight, row) => weight !== 0 && !isWanted.has(row) && listed.push(row));
  const coefs = Float64Array.from(listed, (row) => weights[row]);

  const subset = pickRows(dataRows, new Int32Array(listed));
  let tiles = allowed > 0 ? yield* source.subset(subset, 'float32') : undefined;
  if (!tiles || sumError(tiles.roundoff, coefs) > allowed) {
    tiles?.free();
    tiles = yield* source.subset(subset, 'float64');
  }
  const sums = new Float64Array(rows.length);
  const values = workspace.alloc(tiles.Values, Math.min(BATCH, listed.length) * BLOCK);
  const blockSums = workspace.alloc(Float64Array, BLOCK);
  for (let first = 0, end; first < rows.length; first = end) {
    const weighted = first >= unweighted.length;
    end = Math.min(first + BLOCK, weighted ? rows.length : unweighted.length);
    const columns = yield* tiles.columns(range(end - first, first));
    const own = coefs.subarray(first, end);
    const totals = blockSums.fill(0).subarray(0, columns.stride);
    // The matrix is symmetric, so a block starts at the diagonal, and what lies below counts twice.
    for (let top = Math.max(first, unweighted.length); top < listed.length; top += BATCH) {
      const count = Math.min(BATCH, listed.length - top);
      const offsets = packedOffsets(count, columns.stride);
      yield* columns.fill(range(count, top), values, offsets);
      yield* addRows(workspace, values, offsets, coefs.subarray(top, top + count), totals);
      for (let k = Math.max(top, end); weighted && k < Math.min(top + count, rows.length); k++) {
        sums[k] += dot(values, offsets[k - top], own);
      }
    }
    for (let k = first; k < end; k++) sums[k] += totals[k - first];
    columns.free();
  }
  tiles.free();
  workspace.free(values, blockSums);
  return { rows, sums, left: sumError(tiles.roundoff, coefs) };
}

// The loops of `assembly/linear.ts` in plain JavaScript. A vector has an entry for each column and
// a last one for the bias, as if every row ended in a 1.
import type { Floats } from '@svm/kernels';

/** Rows in CSR form. Dense rows have no `indices`. */
export interface Entries {
  readonly values: Floats;
  readonly indices?: Int32Array;
  readonly indptr: Int32Array;
  readonly cols: number;
}

// A sweep's record of one variable, which starts with β.
export const LOW = 1;
export const HIGH = 2;
export const TARGET = 3;
export const OFFSET = 4;
export const CURVATURE = 5;
export const START = 6;
export const END = 7;
export const RECORD = 8;

// A sweep's running state.
export const SUM = 0;
export const BIAS = 1;
export const KEPT = 2;
export const GAIN = 3;
export const GAP = 4;
export const WORST = 5;
/** One more entry is the SIMD loop's scratch. */
export const STATE = 7;

function dot({ values, indices }: Entries, start: number, end: number, v: Float64Array): number {
  let sum = 0;
  for (let at = start; at < end; at++) sum += values[at] * v[indices ? indices[at] : at - start];
  return sum;
}

function add(data: Entries, start: number, end: number, v: Float64Array, factor: number): void {
  const { values, indices } = data;
  for (let at = start; at < end; at++) v[indices ? indices[at] : at - start] += factor * values[at];
}

/** Each handles item `k` of a list. */
export const scalarLoops = {
  /** A row's squared length. */
  norms({ values, indptr }: Entries, k: number, out: Float64Array): void {
    out[k] = 0;
    for (let at = indptr[k]; at < indptr[k + 1]; at++) out[k] += values[at] * values[at];
  },

  /** A row's product with v. */
  products(data: Entries, k: number, rows: Int32Array, out: Float64Array, v: Float64Array): void {
    out[k] = dot(data, data.indptr[rows[k]], data.indptr[rows[k] + 1], v) + v[data.cols];
  },

  /** Adds a multiple of a row to v. */
  accumulate(
    data: Entries,
    k: number,
    rows: Int32Array,
    coefs: Float64Array,
    v: Float64Array,
  ): void {
    if (coefs[k] === 0) return;
    add(data, data.indptr[rows[k]], data.indptr[rows[k] + 1], v, coefs[k]);
    v[data.cols] += coefs[k];
  },

  /** Adds the squares of a row's entries to v. */
  squares(
    { values, indices, indptr }: Entries,
    k: number,
    rows: Int32Array,
    v: Float64Array,
  ): void {
    for (let start = indptr[rows[k]], at = start; at < indptr[rows[k] + 1]; at++) {
      v[indices ? indices[at] : at - start] += values[at] * values[at];
    }
  },

  /** Adds a multiple of a row's outer product to a lower triangle, the bias's line aside. */
  outer(
    data: Entries,
    k: number,
    rows: Int32Array,
    coefs: Float64Array,
    matrix: Float64Array,
  ): void {
    const { values, indices, indptr, cols } = data;
    for (let start = indptr[rows[k]], at = start; at < indptr[rows[k] + 1]; at++) {
      const line = matrix.subarray((indices ? indices[at] : at - start) * (cols + 1));
      add(data, start, at + 1, line, coefs[k] * values[at]);
    }
  },

  /** One coordinate step. A variable pressed on its bound by more than `threshold` leaves `order`. */
  // prettier-ignore
  sweep(
    data: Entries, k: number, order: Int32Array, records: Float64Array, v: Float64Array,
    state: Float64Array, threshold: number,
  ): void {
    const at = RECORD * order[k];
    const beta = records[at], offset = records[at + OFFSET], curvature = records[at + CURVATURE];
    const start = records[at + START], end = records[at + END];
    const residual = records[at + TARGET] - dot(data, start, end, v) - offset * state[SUM] - state[BIAS];
    const bound = records[at + (residual > 0 ? HIGH : LOW)], room = bound - beta;
    if (room === 0 && Math.abs(residual) > threshold) return;
    order[state[KEPT]++] = order[k];
    if (room === 0 || residual === 0) return;
    const wanted = residual / curvature;
    const step = Math.abs(wanted) < Math.abs(room) ? wanted : room;
    records[at] = step === room ? bound : beta + step;
    add(data, start, end, v, step);
    state[SUM] += step;
    state[BIAS] += step * offset;
    state[GAIN] += step * (residual - 0.5 * step * curvature);
    state[GAP] += Math.abs((isFinite(room) ? room : records[at]) * residual);
    state[WORST] = Math.max(state[WORST], Math.abs(residual));
  },
};

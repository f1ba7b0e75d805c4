// Divides a memory budget between interleaved solves, and between each one's cache and its other needs.
import { lanes } from '../runtime/steps.js';

/** What solves may take beyond the budget, so that a small one still leaves room to work. */
const GRACE_BYTES = 40 * 2 ** 20;
/** Enough for each thread that a worker always finds a loop waiting. */
const LANES_PER_THREAD = 3;

/** About what a solve needs besides its cache: a square tile, vectors, and copies of some rows. */
function footprint(rows: number, rowBytes: number): number {
  return 5 * Math.min(rows, 2048) ** 2 + 400 * rows + Math.min(3 * rows * rowBytes, 2 ** 26);
}

/** The running solve's cache. */
export function cacheShare(bytes: number, rows: number, rowBytes: number): number {
  const left = (bytes + GRACE_BYTES) / lanes() - footprint(rows, rowBytes);
  return Math.max(0, Math.min(bytes / lanes(), left));
}

/**
 * How many solves may run at once. Half of the budget is left to their caches, and there are more
 * solves than threads only while each can keep a good part of its matrix.
 */
export function laneCount(bytes: number, rows: number, rowBytes: number, threads: number): number {
  const own = footprint(rows, rowBytes);
  const roomy = Math.max(threads, bytes / (own + 1.5 * rows ** 2));
  const count = Math.min((bytes / 2 + GRACE_BYTES) / own, roomy, LANES_PER_THREAD * threads);
  return Math.max(1, Math.floor((threads > 1 ? count : 1) / lanes()));
}

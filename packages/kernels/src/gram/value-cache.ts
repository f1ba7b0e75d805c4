import type { Pairwise } from '../kernel/pointwise.js';

/** Remembers a symmetric function's values, in rows made on first use and dropped oldest first. */
export function cacheValues(compute: Pairwise, size: number, bytes: number): Pairwise {
  const rows = new Array<Float64Array | undefined>(size).fill(undefined);
  const capacity = Math.max(1, Math.floor(bytes / (8 * size)));
  const owners: number[] = [];
  let made = 0;

  function makeRow(i: number): Float64Array {
    const slot = made++ % capacity;
    const row = made > capacity ? rows[owners[slot]]! : new Float64Array(size);
    if (made > capacity) rows[owners[slot]] = undefined;
    owners[slot] = i;
    return (rows[i] = row.fill(NaN));
  }

  return (i, j) => {
    const row = rows[i] ?? makeRow(i);
    if (!Number.isNaN(row[j])) return row[j];
    const mirrored = rows[j]?.[i] ?? NaN;
    return (row[j] = Number.isNaN(mirrored) ? compute(i, j) : mirrored);
  };
}

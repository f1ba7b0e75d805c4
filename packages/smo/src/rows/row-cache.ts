import type { Floats } from '@svm/kernels';
import { range } from '@svm/kernels';
import { packedOffsets, strideFor } from '@svm/kernels/runtime';
import type { Columns, Steps, Tiles, Workspace } from '@svm/kernels/runtime';
import { pickRows } from '../arrays.js';
import { addRows, gatherRows } from './row-loops.js';
import type { RowList } from './row-loops.js';

/** A value that costs more than this is always worth keeping and copying, in nanoseconds. */
export const DEAR = 6;
/** Rows are computed in batches of about this many values, which stay in the processor's cache. */
const BATCH_VALUES = 2 ** 20;
/** The share of the bytes on offer that a cache takes; the rest is for the caches inside it. */
const SHARE = 0.65;

/**
 * The kernel matrix of a list of data rows, which caches rows within a budget. It only ever saves
 * time: a value has the same bits whether it was computed, cached or copied from an outer cache.
 */
export class RowCache {
  readonly stride: number;
  private packed?: Columns;
  private slab?: Floats;
  /** The slab's first rows take values that are not kept. */
  private readonly scratchRows: number;
  private readonly capacity: number;
  /** Where each row lies in the slab, or −1. */
  private readonly offsetOf: Int32Array;
  private readonly lastUsed: Int32Array;
  private readonly owners: number[] = [];
  /** Slots given back. A fresh page costs as much as computing a cheap value, so these go first. */
  private readonly vacant: number[] = [];
  private clock = 0;
  private hand = 0;

  /** With `outer`, row k here is row `within[k]` there. With `width`, only that many rows are columns. */
  constructor(
    private readonly workspace: Workspace,
    private readonly tiles: Tiles,
    readonly dataRows: Int32Array,
    private readonly bytes: number,
    private readonly outer?: { readonly cache: RowCache; readonly within: Int32Array },
    private readonly width = dataRows.length,
  ) {
    const { length } = dataRows;
    this.stride = strideFor(width);
    const room = Math.floor((SHARE * bytes) / (this.stride * tiles.Values.BYTES_PER_ELEMENT));
    const batch = Math.max(64, Math.floor(BATCH_VALUES / this.stride));
    this.scratchRows = Math.min(length, 256, batch, Math.max(8, room >> 2));
    this.capacity = Math.max(0, Math.min(length, room - this.scratchRows));
    this.offsetOf = new Int32Array(length).fill(-1);
    this.lastUsed = new Int32Array(length);
  }

  /** The matrix of some of these rows, which copies what is cached here. */
  inner(within: Int32Array): RowCache {
    const taken =
      (this.scratchRows + this.capacity) * this.stride * this.tiles.Values.BYTES_PER_ELEMENT;
    const dataRows = pickRows(this.dataRows, within);
    const outer = { cache: this, within };
    return new RowCache(
      this.workspace,
      this.tiles,
      dataRows,
      Math.max(0, this.bytes - taken),
      outer,
    );
  }

  /** sums += Σ coefs[k] · row `rows[k]`. A cheap row is kept only where `again[k]` expects reuse. */
  *accumulate(rows: number[], coefs: number[], again: boolean[], sums: Float64Array): Steps {
    const { workspace, stride, offsetOf } = this;
    if (rows.length === 0) return;
    const stored = !this.outer && (yield* this.columns()).stored;
    if (stored) {
      const offsets = rows.map((row) => this.dataRows[row] * stride);
      return yield* addRows(workspace, { values: stored, offsets }, coefs, sums);
    }
    const values = this.values();
    const dear = this.tiles.cost > DEAR;
    this.clock++;
    for (const row of rows) this.lastUsed[row] = this.clock;
    for (let first = 0, next = 0; first < rows.length; first = next) {
      const offsets: number[] = [];
      const missing: number[] = [];
      const targets: number[] = [];
      for (; next < rows.length && missing.length < this.scratchRows; next++) {
        const row = rows[next];
        let offset = offsetOf[row];
        if (offset < 0) {
          offset =
            (dear || again[next]) && this.admit(row) ? offsetOf[row] : missing.length * stride;
          missing.push(row);
          targets.push(offset);
        }
        offsets.push(offset);
      }
      yield* this.fill(missing, { values, offsets: targets }, dear);
      yield* addRows(workspace, { values, offsets }, coefs.slice(first, next), sums);
      if (!dear) for (let k = first; k < next; k++) if (!again[k]) this.evict(rows[k]);
    }
  }

  /** Writes the block of these rows against themselves, row after row. */
  *square(within: Int32Array, values: Floats): Steps {
    const block = this.inner(within);
    const offsets = packedOffsets(within.length, block.stride);
    yield* block.fill(range(within.length), { values, offsets }, false);
    block.free();
  }

  /**
   * Writes whole rows, copying those that an outer cache has. With `promote`, the others are first
   * computed in the outermost cache while it has room, since it will need them too.
   */
  private *fill(rows: ArrayLike<number>, out: RowList, promote: boolean): Steps {
    let { offsets } = out;
    let within: Int32Array | undefined;
    // Cheap values are computed as quickly as they are gathered from far apart.
    let outer = this.tiles.cost > DEAR / 3 ? this.outer : undefined;
    for (; outer && rows.length > 0; outer = outer.cache.outer) {
      const { cache } = outer;
      within = within ? pickRows(outer.within, within) : outer.within;
      if (promote && !cache.outer) yield* cache.prefetch(pickRows(within, rows));
      const [sources, targets, missing, places]: number[][] = [[], [], [], []];
      for (let k = 0; k < rows.length; k++) {
        const source = cache.offsetOf[within[rows[k]]];
        (source < 0 ? missing : sources).push(source < 0 ? rows[k] : source);
        (source < 0 ? places : targets).push(offsets[k]);
      }
      if (sources.length === 0) continue;
      const from = { values: cache.values(), offsets: sources };
      yield* gatherRows(this.workspace, from, within, { values: out.values, offsets: targets });
      [rows, offsets] = [missing, places];
    }
    if (rows.length === 0) return;
    yield* (yield* this.columns()).fill(
      pickRows(this.dataRows, rows),
      out.values,
      new Int32Array(offsets),
    );
  }

  /** Lets go of the packed columns, which are made again if needed. */
  unpack(): void {
    this.packed?.free();
    this.packed = undefined;
  }

  free(): void {
    this.unpack();
    this.workspace.free(this.slab);
  }

  private *prefetch(rows: Int32Array): Steps {
    const { offsetOf, owners, capacity } = this;
    const fresh = [...rows].filter(
      (row) => offsetOf[row] < 0 && owners.length < capacity && this.admit(row),
    );
    yield* this.fill(fresh, { values: this.values(), offsets: pickRows(offsetOf, fresh) }, false);
  }

  private *columns(): Steps<Columns> {
    return (this.packed ??= yield* this.tiles.columns(this.dataRows.subarray(0, this.width)));
  }

  private values(): Floats {
    const length = (this.scratchRows + this.capacity) * this.stride;
    return (this.slab ??= this.workspace.alloc(this.tiles.Values, length));
  }

  private evict(row: number): void {
    if (this.offsetOf[row] < 0) return;
    this.vacant.push(this.offsetOf[row] / this.stride - this.scratchRows);
    this.offsetOf[row] = -1;
  }

  /** Finds a row a place. Rows in recent use are never evicted, or a cycle of them would always miss. */
  private admit(row: number): boolean {
    const { owners, capacity } = this;
    let slot = this.vacant.pop() ?? owners.length;
    for (let tries = 0; slot === capacity; tries++) {
      if (tries === Math.min(8, capacity)) return false;
      this.hand = (this.hand + 1) % capacity;
      if (this.lastUsed[owners[this.hand]] >= this.clock - 3) continue;
      slot = this.hand;
      this.offsetOf[owners[slot]] = -1;
    }
    owners[slot] = row;
    this.offsetOf[row] = (this.scratchRows + slot) * this.stride;
    return true;
  }
}

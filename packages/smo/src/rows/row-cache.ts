import type { Floats } from '@svm/kernels';
import { range } from '@svm/kernels';
import { strideFor } from '@svm/kernels/runtime';
import type { Columns, Steps, Tiles, Workspace } from '@svm/kernels/runtime';
import { pickRows } from '../arrays.js';
import { addRows, copyBlock } from './row-loops.js';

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
  private packed?: Columns = undefined;
  private slab?: Floats = undefined;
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

  /** With `outer`, row k here is row `within[k]` there.  */
  constructor(
    readonly workspace: Workspace,
    readonly tiles: Tiles,
    readonly dataRows: Int32Array,
    private readonly bytes: number,
    private readonly outer?: { readonly cache: RowCache; readonly within: Int32Array },
  ) {
    const { length } = dataRows;
    this.stride = strideFor(length);
    const room = Math.floor((SHARE * bytes) / (this.stride * tiles.Values.BYTES_PER_ELEMENT));
    const batch = Math.max(64, Math.floor(BATCH_VALUES / this.stride));
    // Wide columns take long to stream or to pack again, which only a batch of many rows repays.
    const fewest = Math.max(8, Math.min(64, tiles.columnBytes >> 4));
    this.scratchRows = Math.min(length, 256, batch, Math.max(fewest, room >> 2));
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
  *accumulate(rows: Int32Array, coefs: number[], again: Int32Array, sums: Float64Array): Steps {
    const { workspace, stride } = this;
    if (rows.length === 0) return;
    const stored = !this.outer && (yield* this.columns()).stored;
    if (stored) {
      const offsets = pickRows(this.dataRows, rows).map((row) => row * stride);
      return yield* addRows(workspace, stored, offsets, coefs, sums);
    }
    const values = this.values();
    this.touch(rows);
    for (let first = 0, next; first < rows.length; first = next) {
      const [offsets, missing, targets]: number[][] = [[], [], []];
      next = this.place(rows, again, first, offsets, missing, targets);
      if (missing.length > 0) yield* this.fill(new Int32Array(missing), new Int32Array(targets));
      yield* addRows(workspace, values, offsets, coefs.slice(first, next), sums);
      if (this.tiles.cost <= DEAR) this.evict(rows.subarray(first, next), again.subarray(first));
    }
  }

  /** Writes some columns of some rows, each row from its place in `offsets`. */
  *fillBlock(rows: Int32Array, columns: Int32Array, out: Floats, offsets: Int32Array): Steps {
    const missing = yield* this.copyCached(rows, columns, out, offsets);
    if (missing.length === 0) return;
    const packed = yield* this.tiles.columns(pickRows(this.dataRows, columns));
    const whole = missing.length === rows.length;
    const own = pickRows(this.dataRows, whole ? rows : pickRows(rows, missing));
    yield* packed.fill(own, out, whole ? offsets : pickRows(offsets, missing));
    packed.free();
  }

  /** The same for those rows that this cache or an outer one holds. Gives the others' places in `rows`. */
  *copyCached(
    rows: Int32Array,
    columns: Int32Array,
    out: Floats,
    offsets: Int32Array,
  ): Steps<Int32Array> {
    // Cheap values are computed as quickly as they are gathered from far apart.
    if (this.tiles.cost <= DEAR / 3) return range(rows.length);
    const sources: number[] = [];
    const targets: number[] = [];
    const absent: number[] = [];
    for (let k = 0; k < rows.length; k++) {
      const source = this.offsetOf[rows[k]];
      if (source < 0) absent.push(k);
      else targets[sources.push(source) - 1] = offsets[k];
    }
    if (sources.length > 0) {
      yield* copyBlock(
        this.workspace,
        { values: this.values(), rows: sources, columns, length: this.stride },
        { values: out, rows: targets, columns: range(columns.length) },
      );
    }
    const missing = new Int32Array(absent);
    if (!this.outer || missing.length === 0) return missing;
    const { cache, within } = this.outer;
    const rest = pickRows(within, pickRows(rows, missing));
    const places = pickRows(offsets, missing);
    return pickRows(missing, yield* cache.copyCached(rest, pickRows(within, columns), out, places));
  }

  /** Writes whole rows into the slab, copying those that an outer cache has. */
  private *fill(rows: Int32Array, offsets: Int32Array): Steps {
    const values = this.values();
    if (this.outer && this.tiles.cost > DEAR / 3) {
      const { cache, within } = this.outer;
      const outerRows = pickRows(within, rows);
      if (this.tiles.cost > DEAR) yield* cache.prefetch(outerRows);
      // A copy has no padding, and stale bits there could be subnormal, and slow to add.
      const columns = new Int32Array(this.stride);
      columns.set(within);
      const missing = yield* cache.copyCached(outerRows, columns, values, offsets);
      rows = pickRows(rows, missing);
      offsets = pickRows(offsets, missing);
    }
    if (rows.length === 0) return;
    const columns = yield* this.columns();
    yield* columns.fill(pickRows(this.dataRows, rows), values, offsets);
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

  /** Computes rows in the outermost cache while it has room, since it will need them too. */
  *prefetch(rows: Int32Array): Steps {
    if (this.outer) return yield* this.outer.cache.prefetch(pickRows(this.outer.within, rows));
    const { offsetOf, owners, capacity } = this;
    const fresh = rows.filter(
      (row) => offsetOf[row] < 0 && owners.length < capacity && this.admit(row),
    );
    yield* this.fill(fresh, pickRows(offsetOf, fresh));
  }

  private *columns(): Steps<Columns> {
    return (this.packed ??= yield* this.tiles.columns(this.dataRows));
  }

  private values(): Floats {
    const length = (this.scratchRows + this.capacity) * this.stride;
    return (this.slab ??= this.workspace.alloc(this.tiles.Values, length));
  }

  private touch(rows: Int32Array): void {
    this.clock++;
    for (let k = 0; k < rows.length; k++) this.lastUsed[rows[k]] = this.clock;
  }

  /** Lists the offsets of a batch of rows from `next`, and the rows to fill in. Gives where it ends. */
  // prettier-ignore
  private place(
    rows: Int32Array, again: Int32Array, next: number, offsets: number[], missing: number[], targets: number[],
  ): number {
    for (; next < rows.length && missing.length < this.scratchRows; next++) {
      const row = rows[next];
      let offset = this.offsetOf[row];
      if (offset < 0) {
        const kept = (this.tiles.cost > DEAR || again[next]) && this.admit(row);
        targets.push((offset = kept ? this.offsetOf[row] : missing.length * this.stride));
        missing.push(row);
      }
      offsets.push(offset);
    }
    return next;
  }

  private evict(rows: Int32Array, again: Int32Array): void {
    for (let k = 0; k < rows.length; k++) {
      if (again[k] || this.offsetOf[rows[k]] < 0) continue;
      this.vacant.push(this.offsetOf[rows[k]] / this.stride - this.scratchRows);
      this.offsetOf[rows[k]] = -1;
    }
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

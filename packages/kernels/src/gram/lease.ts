// A Gram's hold on working memory, which lasts only while somebody is solving on it.
import { formulaOf } from '../kernel/builtin.js';
import type { Formula } from '../kernel/builtin.js';
import { selectRows } from '../kernel/data.js';
import type { Data } from '../kernel/data.js';
import type { Kernel } from '../kernel/kernel.js';
import { pointwise } from '../kernel/pointwise.js';
import type { Pairwise } from '../kernel/pointwise.js';
import { isMatrix } from '../matrix/convert.js';
import type { Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { Workspace } from '../runtime/workspace.js';
import { chunked } from '../tiles/chunked.js';
import { program } from '../tiles/loops.js';
import { chooseOffset, formulaTiles, hasTiles, measureRoundoff, openTiles } from '../tiles/open.js';
import { scalarTiles } from '../tiles/scalar.js';
import { store, storedTiles } from '../tiles/stored.js';
import { strideFor } from '../tiles/tiles.js';
import type { MeasuredTiles, Precision, Tiles } from '../tiles/tiles.js';
import { cacheShare, laneCount } from './budget.js';

/** Access to a Gram's tiles and workspace. Everything allocated goes with the last `release`. */
export interface Lease {
  readonly workspace: Workspace;
  /** The mean size of a row of the data; 0 unless it is a matrix. */
  readonly rowBytes: number;
  /** The bytes that the running solve, over this many rows (default 0), may spend on a cache. */
  cacheBytes(rows?: number): number;
  /** How many solves over this many rows to interleave: enough for every core, within the budget. */
  width(rows: number): number;
  /** The Gram's tiles. Gives nothing when the precision does not suit; float64 always does. */
  tiles(precision: Precision): Steps<MeasuredTiles | undefined>;
  /** Tiles over a copy of some rows, numbered as listed, for the caller to free. */
  subset(rows: Int32Array, precision: Precision): Steps<MeasuredTiles>;
  /** Makes a value once for all who hold a lease on the same rows. */
  shared<Value>(key: string, create: () => Steps<Value>): Steps<Value>;
  release(): void;
}

/** What a lease needs of its Gram. */
export interface Source {
  readonly kernel: Kernel;
  readonly data: Data;
  readonly value: Pairwise;
  readonly reuse: boolean;
  /** True for one of several kernels on the same rows. */
  readonly sibling: boolean;
}

/** Values made on first use. Interleaved askers wait for the one who came first. */
class Memo {
  readonly values = new Map<string, unknown>();
  private readonly pending = new Set<string>();

  *get<Value>(key: string, create: () => Steps<Value>): Steps<Value> {
    while (this.pending.has(key)) yield;
    if (!this.values.has(key)) {
      this.pending.add(key);
      try {
        this.values.set(key, yield* create());
      } finally {
        this.pending.delete(key);
      }
    }
    return this.values.get(key) as Value;
  }
}

/** A measure that costs more than this is worth keeping for every gamma, in nanoseconds. */
const DEAR_MEASURE = 4;

/** The workspace of the Grams over one set of rows, and the count of those who hold it. */
export class Session {
  private open?: { workspace: Workspace; memo: Memo; holders: Map<Source, Holding> };
  /** The bytes of whole matrices, which may take three quarters of the budget. */
  private storedBytes = 0;

  constructor(
    private readonly bytes: number,
    private readonly threads: number | undefined,
    private readonly simd: boolean,
  ) {}

  lease(source: Source): Lease {
    const { workspace, memo, holders } = (this.open ??= {
      workspace: Workspace.acquire(this.simd ? program : undefined, this.threads),
      memo: new Memo(),
      holders: new Map<Source, Holding>(),
    });
    const holding = holders.get(source) ?? { count: 0, tiles: new Memo(), storedBytes: 0 };
    holders.set(source, holding);
    holding.count++;
    const { kernel, data } = source;
    const fast = workspace.simd && hasTiles(kernel, data);
    const rowBytes = isMatrix(data)
      ? (data.values.byteLength * (data.kind === 'csr' ? 2 : 1)) / data.rows
      : 0;
    const room = (): number => (fast ? this.bytes - this.storedBytes : this.bytes / 2);
    let held = true;

    const open = (precision: Precision): Steps<MeasuredTiles | undefined> =>
      this.measuredTiles(source, holding, precision);
    return {
      workspace,
      rowBytes,
      cacheBytes: (rows = 0) => cacheShare(room(), rows, rowBytes),
      width: (rows) => laneCount(room(), rows, rowBytes, workspace.threads),
      *tiles(precision) {
        if (fast) return yield* holding.tiles.get(precision, () => open(precision));
        return precision === 'float64' ? scalarTiles(source.value) : undefined;
      },
      *subset(rows, precision) {
        if (!fast) return scalarTiles((i, j) => source.value(rows[i], rows[j]));
        const offset = chooseOffset(kernel, data.rows, pointwise(kernel, data)(data));
        const part = selectRows(data, rows);
        const tiles = (yield* openTiles(workspace, kernel, part, precision, offset))!;
        return yield* measureRoundoff(
          workspace,
          tiles,
          precision,
          rows.length,
          pointwise(kernel, part)(part),
        );
      },
      shared: (key, create) => memo.get(key, create),
      release: () => {
        if (held && --holding.count === 0) this.drop(source, holding);
        held = false;
      },
    };
  }

  private drop(source: Source, holding: Holding): void {
    const { workspace, holders } = this.open!;
    for (const tiles of holding.tiles.values.values()) (tiles as Tiles | undefined)?.free();
    this.storedBytes -= holding.storedBytes;
    holders.delete(source);
    if (holders.size > 0) return;
    workspace.release();
    this.open = undefined;
    this.storedBytes = 0;
  }

  private *measuredTiles(
    { kernel, data, reuse, sibling }: Source,
    holding: Holding,
    precision: Precision,
  ): Steps<MeasuredTiles | undefined> {
    const { workspace } = this.open!;
    const matrix = data as Matrix;
    const { rows } = matrix;
    // A solve seldom needs less than a tenth of the matrix.
    workspace.expect(0.1 * rows * (rows + 0.1 * matrix.values.length));
    const exact = pointwise(kernel, matrix)(matrix);
    const offset = chooseOffset(kernel, rows, exact);
    // What is stored is float32, so that no value depends on whether there was room for it.
    if (reuse && precision === 'integer') return undefined;
    const storable = reuse && precision === 'float32';
    let tiles =
      storable && sibling && kernel.kind === 'builtin'
        ? yield* this.fromMeasures(matrix, formulaOf(kernel), offset)
        : undefined;
    tiles ??= yield* openTiles(workspace, kernel, matrix, precision, offset);
    if (!tiles) return undefined;
    if (tiles.columnBytes > 0) tiles = chunked(tiles);
    if (storable && this.reserve(rows)) {
      holding.storedBytes += 4 * rows * strideFor(rows);
      tiles = storedTiles(workspace, yield* store(workspace, tiles, rows));
    }
    return yield* measureRoundoff(workspace, tiles, precision, rows, exact, reuse);
  }

  /** Tiles shaped from one matrix of distances or dot products, kept for every kernel on these rows. */
  private *fromMeasures(
    matrix: Matrix,
    formula: Formula,
    offset: number,
  ): Steps<Tiles | undefined> {
    const { workspace, memo } = this.open!;
    const { measure } = formula;
    const recipe = { workspace, Values: Float32Array, formula, offset };
    const reserve = (): boolean => this.reserve(matrix.rows);
    const measures = yield* memo.get(`measures ${measure}`, function* () {
      const plain = { measure, shape: 'power', slope: 1, intercept: 0, degree: 1 } as const;
      const tiles = (yield* formulaTiles({ ...recipe, formula: plain, offset: 0 }, matrix, false))!;
      if (tiles.cost > DEAR_MEASURE && reserve())
        return yield* store(workspace, tiles, matrix.rows);
      return void tiles.free();
    });
    return measures && storedTiles(workspace, measures, recipe);
  }

  private reserve(rows: number): boolean {
    const bytes = 4 * rows * strideFor(rows);
    if (this.storedBytes + bytes > Math.min(0.75 * this.bytes, 2 ** 31)) return false;
    this.storedBytes += bytes;
    return true;
  }
}

/** One Gram's share of a session. */
interface Holding {
  count: number;
  storedBytes: number;
  readonly tiles: Memo;
}

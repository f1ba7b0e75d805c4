// A whole matrix kept in the workspace, for when many problems are solved on the same rows.
import { range } from '../kernel/data.js';
import type { Floats } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import type { Workspace } from '../runtime/workspace.js';
import { runFill, writeCurve } from './loops.js';
import type { FillLoop, Recipe } from './loops.js';
import { packedOffsets, strideFor } from './tiles.js';
import type { Columns, Tiles } from './tiles.js';

/** Every value of some tiles. */
export interface StoredMatrix {
  readonly values: Floats;
  readonly size: number;
  readonly source: Tiles;
}

/** A value that costs less than this is computed sooner than it is gathered, in nanoseconds. */
const GATHER_NS = 2;

const BLOCK = 256;

function copyLoop(stride: number, cost: number, args: number[]): FillLoop {
  return { name: 'fillStored', stride, cost, span: stride, band: 1, args };
}

/** Computes the whole matrix, and takes charge of the tiles. */
export function* store(workspace: Workspace, tiles: Tiles, size: number): Steps<StoredMatrix> {
  const stride = strideFor(size);
  const values = workspace.alloc(tiles.Values, size * stride);
  const starts = packedOffsets(size, stride);
  const width = tiles.cost > 2 * GATHER_NS ? BLOCK : size;
  // From the last block of columns back: above the diagonal they are computed, and below it copied.
  for (let first = width * Math.floor((size - 1) / width); first >= 0; first -= width) {
    const end = Math.min(size, first + width);
    const offsets = starts.map((start) => start + first);
    const columns = yield* tiles.columns(range(end - first, first));
    yield* columns.fill(range(end), values, offsets);
    columns.free();
    const list = workspace.copy(Int32Array, starts.subarray(first, end));
    const loop = copyLoop(width, 1, [0, values.byteOffset, 1, list.byteOffset]);
    yield* runFill(workspace, loop, range(size - end, end), values, offsets.subarray(end));
    workspace.free(list);
  }
  if (tiles.cost >= GATHER_NS) tiles.free();
  return { values, size, source: tiles };
}

/** Tiles that copy from a stored matrix. With a recipe, it holds measures, which they shape. */
export function storedTiles(workspace: Workspace, matrix: StoredMatrix, recipe?: Recipe): Tiles {
  const { values, size, source } = matrix;
  const curve = recipe && writeCurve(recipe);
  const cheap = source.cost < GATHER_NS;
  const cost = cheap ? source.cost : recipe ? GATHER_NS : 1.4;

  function* columns(index: Int32Array): Steps<Columns> {
    const stride = strideFor(index.length);
    const whole = index.length === size && index.every((row, at) => row === at);
    if (cheap && !whole) return yield* source.columns(index);
    const list = whole ? undefined : workspace.alloc(Int32Array, stride).fill(0, index.length);
    list?.set(index);
    const args = [
      curve?.byteOffset ?? 0,
      values.byteOffset,
      strideFor(size),
      list?.byteOffset ?? 0,
    ];
    const loop = copyLoop(stride, cost, args);
    yield;
    return {
      stride,
      stored: whole && !recipe ? values : undefined,
      fill: (...block) => runFill(workspace, loop, ...block),
      free: () => workspace.free(list),
    };
  }
  const { Values, extreme } = source;
  function free(): void {
    workspace.free(curve ?? values);
    if (cheap) source.free();
  }
  return {
    Values,
    offset: (recipe ?? source).offset,
    cost,
    columnBytes: 0,
    extreme,
    columns,
    free,
  };
}

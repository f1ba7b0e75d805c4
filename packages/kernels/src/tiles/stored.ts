// A whole matrix kept in the workspace, for when many problems are solved on the same rows.
import { range } from '../kernel/data.js';
import type { Floats } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import type { Workspace } from '../runtime/workspace.js';
import { runFill, writeCurve } from './loops.js';
import type { Recipe } from './loops.js';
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

/** Computes the whole matrix, and takes charge of the tiles. */
export function* store(workspace: Workspace, tiles: Tiles, size: number): Steps<StoredMatrix> {
  const all = range(size);
  const columns = yield* tiles.columns(all);
  const values = workspace.alloc(tiles.Values, size * columns.stride);
  yield* columns.fill(all, values, packedOffsets(size, columns.stride));
  columns.free();
  if (tiles.cost >= GATHER_NS) tiles.free();
  return { values, size, source: tiles };
}

/** Tiles that copy from a stored matrix. With a recipe, it holds measures, which they shape. */
export function storedTiles(workspace: Workspace, matrix: StoredMatrix, recipe?: Recipe): Tiles {
  const { values, size, source } = matrix;
  const curve = recipe && writeCurve(recipe);
  const cheap = source.cost < GATHER_NS;
  const cost = cheap ? source.cost : recipe ? 1.8 : 1.4;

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
    const loop = { name: 'fillStored', stride, cost, span: stride, band: 1, args };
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

// Chooses the arithmetic from the data's density, width and values, and measures its rounding.
import { formulaOf } from '../kernel/builtin.js';
import type { Data } from '../kernel/data.js';
import { leaves } from '../kernel/kernel.js';
import type { Kernel } from '../kernel/kernel.js';
import type { Pairwise } from '../kernel/pointwise.js';
import { columnMoments } from '../matrix/columns.js';
import { isMatrix } from '../matrix/convert.js';
import type { Matrix } from '../matrix/matrix.js';
import { tooLarge } from '../runtime/heap.js';
import type { Steps } from '../runtime/steps.js';
import type { Workspace } from '../runtime/workspace.js';
import { binaryTiles } from './binary.js';
import { combinedTiles } from './combined.js';

import { exactGrid, finestGrid } from './grid.js';
import type { Recipe } from './loops.js';
import { denseListing } from './panel/dense-listing.js';
import { pairListing } from './panel/pair-listing.js';
import { panelTiles } from './panel/panel.js';
import { sparseListing } from './panel/sparse-listing.js';
import { denseSample, density, sampleRows } from './sample.js';
import { packedOffsets } from './tiles.js';
import type { MeasuredTiles, Precision, Tiles } from './tiles.js';
import { wideTiles } from './wide.js';

const DENSE_SHARE = 0.3;
/** From this width on, summing across lanes costs little beside the products. */
const WIDE = 64;
/** The time of one feature in the wide 16-bit tiles, in nanoseconds. */
const WIDE_INT16_NS = 0.03;
/** Lists take several times the room of wide rows, so data with more values than this stays wide. */
const MOST_LISTED = 2 ** 26;

/** True when the SIMD loops can evaluate this kernel on this data. */
export function hasTiles<Item>(kernel: Kernel<Item>, data: Data<Item>): data is Matrix {
  const builtin = leaves(kernel).every((leaf) => leaf.kind === 'builtin');
  return builtin && isMatrix(data) && data.rows > 0 && data.cols > 0;
}

/** Refuses rows that would not fit the workspace at this many bytes a cell. */
function checkRoom({ workspace }: Recipe, { rows, cols }: Matrix, cellBytes: number): void {
  const room = 0.75 * workspace.limit;
  if (rows * cols * cellBytes > room) throw tooLarge(rows * cols * cellBytes, room);
}

/** The tiles of one formula. Gives nothing for `integer` where that would be no quicker. */
export function* formulaTiles(
  recipe: Recipe,
  matrix: Matrix,
  integer: boolean,
): Steps<Tiles | undefined> {
  const binary = integer && binaryTiles(recipe, matrix);
  if (binary) return binary;
  const { measure } = recipe.formula;
  const size = recipe.Values.BYTES_PER_ELEMENT;
  const share = density(matrix);
  // A list holds a feature beside each value, and its panel another copy or two.
  const listedBytes = 8 + 2 * size;
  const wide = matrix.cols >= WIDE;
  if (integer && (!wide || measure === 'absolute' || share < DENSE_SHARE / 2)) return undefined;
  if (!integer && share < DENSE_SHARE) {
    checkRoom(recipe, matrix, share * listedBytes);
    return yield* panelTiles(recipe, matrix, sparseListing(recipe, matrix));
  }

  // Distances do not change under a shift, and near the origin float32 keeps their digits.
  const sample = denseSample(matrix);
  const origin = new Float64Array(matrix.cols);
  const centre = measure === 'dot' ? origin : columnMoments(sample).mean;
  const wideCost = matrix.cols * WIDE_INT16_NS;
  const listable = matrix.values.length < MOST_LISTED;
  const listing = !wide || listable ? denseListing(recipe, sample, centre) : undefined;
  if (listing && (!wide || listing.cost < wideCost)) {
    if (integer) return undefined;
    checkRoom(recipe, matrix, listedBytes);
    return yield* panelTiles(recipe, matrix, listing);
  }
  checkRoom(recipe, matrix, integer ? 2 : size);
  if (!integer) return yield* wideTiles(recipe, matrix, centre);

  const exact = exactGrid(sample.values, origin);
  const pairs = exact && listable ? pairListing(sample, exact) : undefined;
  const exactTiles =
    (pairs && pairs.cost < wideCost ? yield* panelTiles(recipe, matrix, pairs) : undefined) ??
    (exact && (yield* wideTiles(recipe, matrix, centre, exactGrid(sample.values, centre))));
  if (exactTiles || share < DENSE_SHARE) return exactTiles;
  return yield* wideTiles(recipe, matrix, centre, yield* finestGrid(matrix, centre));
}

/** The tiles of a kernel that `hasTiles`. Gives nothing when `precision` does not suit the data. */
export function* openTiles(
  workspace: Workspace,
  kernel: Kernel,
  matrix: Matrix,
  precision: Precision,
  offset: number,
): Steps<Tiles | undefined> {
  if (kernel.kind === 'builtin') {
    const Values = precision === 'float64' ? Float64Array : Float32Array;
    const recipe = { workspace, Values, formula: formulaOf(kernel), offset };
    return yield* formulaTiles(recipe, matrix, precision === 'integer');
  }
  if (kernel.kind !== 'combined' || precision === 'integer') return undefined;
  const parts: Tiles[] = [];
  for (const part of kernel.parts) {
    parts.push((yield* openTiles(workspace, part, matrix, precision, 0))!);
  }
  return combinedTiles(workspace, kernel, matrix, parts);
}

/** 1 for a distance kernel whose values are mostly close to 1, and otherwise 0. */
export function chooseOffset(kernel: Kernel, rows: number, exact: Pairwise): number {
  if (kernel.kind !== 'builtin' || formulaOf(kernel).shape !== 'exp') return 0;
  const sample = sampleRows(rows, 24);
  const close = sample.filter((row, k) => exact(row, sample[(k + 11) % sample.length]) > 0.5);
  return Number(2 * close.length > sample.length);
}

/** Compares a sample of the tiles' values with `exact` ones. */
export function* measureRoundoff(
  workspace: Workspace,
  tiles: Tiles,
  precision: Precision,
  size: number,
  exact: Pairwise,
): Steps<MeasuredTiles> {
  const index = Int32Array.of(tiles.extreme, ...sampleRows(size, 63));
  const rows = index.filter((_, at) => at % 10 === 0);
  const columns = yield* tiles.columns(index);
  const { stride } = columns;
  const values = workspace.alloc(tiles.Values, rows.length * stride);
  yield* columns.fill(rows, values, packedOffsets(rows.length, stride));
  let roundoff = 0;
  rows.forEach((row, k) => {
    const errors = Array.from(index, (column, at) => {
      const value = values[k * stride + at];
      // A value that happens to be exact, such as the diagonal's 1, says nothing of its neighbours.
      const typical = 2 ** (tiles.Values.BYTES_PER_ELEMENT === 4 ? -26 : -55) * Math.abs(value);
      return Math.max(typical, Math.abs(value - (exact(row, column) - tiles.offset)));
    });
    roundoff = Math.max(roundoff, Math.hypot(...errors) / Math.sqrt(errors.length));
  });
  workspace.free(values);
  columns.free();
  return { ...tiles, precision, roundoff: Number.isNaN(roundoff) ? Infinity : roundoff };
}

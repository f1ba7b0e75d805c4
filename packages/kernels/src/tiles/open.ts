// Chooses the arithmetic from the data's density, width and values, and measures its rounding.
import { formulaOf } from '../kernel/builtin.js';
import type { Data } from '../kernel/data.js';
import { leaves } from '../kernel/kernel.js';
import type { Kernel } from '../kernel/kernel.js';
import type { Pairwise } from '../kernel/pointwise.js';
import { columnMoments } from '../matrix/columns.js';
import { isMatrix } from '../matrix/convert.js';
import type { Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import type { Workspace } from '../runtime/workspace.js';
import { binaryTiles } from './binary.js';
import { combinedTiles } from './combined.js';
import type { Recipe } from './loops.js';
import { denseListing } from './panel/dense-listing.js';
import { exactGrid, finestGrid } from './panel/grid.js';
import { checkRoom, FULL_SAVING } from './panel/listing.js';
import { pairDensity, pairListing } from './panel/pair-listing.js';
import { panelTiles } from './panel/panel.js';
import { sparseListing } from './panel/sparse-listing.js';
import { denseSample, density, sampleRows } from './sample.js';
import { packedOffsets } from './tiles.js';
import type { MeasuredTiles, Precision, Tiles } from './tiles.js';

const DENSE_SHARE = 0.3;
/** From this width on, 16-bit products save more than their correction costs. */
const WIDE = 64;

/** True when the SIMD loops can evaluate this kernel on this data. */
export function hasTiles<Item>(kernel: Kernel<Item>, data: Data<Item>): data is Matrix {
  const builtin = leaves(kernel).every((leaf) => leaf.kind === 'builtin');
  return builtin && isMatrix(data) && data.rows > 0 && data.cols > 0;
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
  if (integer && (matrix.cols < WIDE || measure === 'absolute')) return undefined;
  let sample = matrix.kind === 'dense' ? denseSample(matrix) : undefined;
  const share = density(sample ?? matrix);
  if (integer && share < DENSE_SHARE / 2) return undefined;
  if (!integer && share < DENSE_SHARE) {
    return yield* panelTiles(recipe, matrix, sparseListing(recipe, matrix));
  }

  // Distances do not change under a shift, and near the origin few digits are enough.
  sample ??= denseSample(matrix);
  const origin = new Float64Array(matrix.cols);
  const centre = measure === 'dot' ? origin : columnMoments(sample).mean;
  if (!integer) return yield* panelTiles(recipe, matrix, denseListing(recipe, sample, centre));

  const pairShare = pairDensity(sample);
  const skipping = pairShare < FULL_SAVING;
  const exact = exactGrid(sample.values, skipping ? origin : centre);
  const tiles =
    exact && (yield* panelTiles(recipe, matrix, pairListing(exact, skipping ? pairShare : 1)));
  if (tiles || share < DENSE_SHARE) return tiles;
  checkRoom(recipe.workspace, 2 * matrix.rows * matrix.cols);
  const rounded = pairListing(yield* finestGrid(matrix, centre), 1);
  const quicker = rounded.cost < denseListing(recipe, sample, centre).cost;
  return quicker ? yield* panelTiles(recipe, matrix, rounded) : undefined;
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
  reused = false,
): Steps<MeasuredTiles> {
  const index = Int32Array.of(tiles.extreme, ...sampleRows(size, 63));
  const rows = index.filter((_, at) => at % 10 === 0);
  const columns = yield* tiles.columns(index);
  const { stride } = columns;
  const values = workspace.alloc(tiles.Values, rows.length * stride);
  yield* columns.fill(rows, values, packedOffsets(rows.length, stride));
  let roundoff = 0;
  let exacts: number[] = [];
  rows.forEach((row, k) => {
    exacts = Array.from(index, (column) => exact(row, column));
    const errors = exacts.map((wanted, at) => {
      const value = values[k * stride + at];
      // A value that happens to be exact, such as the diagonal's 1, says nothing of its neighbours.
      const typical = 2 ** (tiles.Values.BYTES_PER_ELEMENT === 4 ? -26 : -55) * Math.abs(value);
      return Math.max(typical, Math.abs(value - (wanted - tiles.offset)));
    });
    roundoff = Math.max(roundoff, Math.hypot(...errors) / Math.sqrt(errors.length));
  });
  workspace.free(values);
  columns.free();
  const { Values, offset, cost, rowCost = 0, columnBytes, extreme } = tiles;
  // Spelled out, since a spread would give each fit's tiles a new shape, and deoptimise their users.
  return {
    Values,
    offset,
    cost,
    rowCost,
    columnBytes,
    extreme,
    precision,
    reused,
    repeats: new Set(exacts).size < 0.94 * index.length,
    roundoff: Number.isNaN(roundoff) ? Infinity : roundoff,
    columns: (rows) => tiles.columns(rows),
    free: () => tiles.free(),
  };
}

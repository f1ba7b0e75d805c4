// Tiles for data whose non-zero values are all the same, as with one-hot columns and sets of words.
import { applyFormula } from '../kernel/builtin.js';
import { term } from '../kernel/measure.js';
import { toSparse } from '../matrix/convert.js';
import type { Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { program, runFill } from './loops.js';
import type { Recipe } from './loops.js';
import { strideFor } from './tiles.js';
import type { Columns, RowSource, Tiles } from './tiles.js';

/** With no more ones than this in a row, every count fits a signed byte. */
const MOST_ONES = 127;
/** The panel has a byte for every cell, so it must not be far larger than the sparse rows. */
const MOST_CELLS_FOR_A_ONE = 64;

/** Each row's lines of the panel: feature f is on line f + 2, and line 1 is for unseen features. */
interface Lines {
  readonly starts: Int32Array;
  readonly lines: Int32Array;
}

function onlyHolds(values: ArrayLike<number>, one: number): boolean {
  for (let at = 0; at < values.length; at++) {
    if (values[at] !== one && values[at] !== 0) return false;
  }
  return true;
}

/** Gives nothing for any other data. */
export function binaryTiles(recipe: Recipe, matrix: Matrix): Tiles | undefined {
  const { workspace, Values, formula, offset } = recipe;
  const { rows, cols } = matrix;
  const one = matrix.values.find((value) => value !== 0) ?? 1;

  function encode(source: Matrix): Lines | undefined {
    if (!onlyHolds(source.values, one)) return undefined;
    const { values, indices, indptr } = toSparse(source);
    const starts = workspace.alloc(Int32Array, indptr.length).fill(0, 0, 1);
    const lines = workspace.alloc(Int32Array, values.length);
    for (let row = 0, next = 0; row < source.rows; row++) {
      for (let at = indptr[row]; at < indptr[row + 1]; at++) {
        if (values[at] !== 0) lines[next++] = indices[at] < cols ? indices[at] + 2 : 1;
      }
      starts[row + 1] = next;
      if (next - starts[row] > MOST_ONES) return void workspace.free(starts, lines);
    }
    return { starts, lines };
  }

  if (rows * cols > MOST_CELLS_FOR_A_ONE * matrix.values.length) return undefined;
  const own = encode(matrix);
  if (!own) return undefined;
  const distance = formula.measure !== 'dot';
  const unit = term(formula.measure, one, distance ? 0 : one);
  const table = workspace.alloc(Values, 2 * MOST_ONES + 1);
  table.forEach((_, count) => (table[count] = applyFormula(formula, count * unit) - offset));
  // A distance is the two rows' counts, less two for each feature that they share.
  const mark = distance ? -2 : 1;
  const cost = 0.45 + (0.012 * own.starts[rows]) / rows;

  function* columns(index: Int32Array): Steps<Columns> {
    const stride = strideFor(index.length);
    // An odd count of cache lines keeps the features from competing for the same ones.
    const pitch = 64 * (Math.ceil(stride / 64 + 1) | 1);
    const panel = workspace.alloc(Int8Array, (cols + 2) * pitch);
    const list = workspace.copy(Int32Array, index);
    const addresses = ({ starts, lines }: Lines): number[] => [starts.byteOffset, lines.byteOffset];
    const args = [list.byteOffset, list.length, ...addresses(own!), panel.byteOffset, pitch];
    yield* workspace.run(program, 'packBinary', 1, [...args, panel.length, mark], panel.length / 4);
    workspace.free(list);

    function source(rows: Lines, free: () => void): RowSource {
      const args = [table.byteOffset, ...addresses(rows), panel.byteOffset, pitch, mark];
      const loop = { name: 'fillBinary', stride, cost, span: 1024, band: 64, args };
      return { fill: (...block) => runFill(workspace, loop, ...block), free };
    }
    function* against(queries: Matrix): Steps<RowSource | undefined> {
      const rows = encode(queries);
      yield;
      return rows && source(rows, () => workspace.free(rows.starts, rows.lines));
    }
    return { stride, against, ...source(own!, () => workspace.free(panel)) };
  }

  const free = (): void => workspace.free(own.starts, own.lines, table);
  return { Values, offset, cost, columnBytes: cols, extreme: 0, columns, free };
}

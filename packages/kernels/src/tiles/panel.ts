// Tiles for narrow or sparse data: listed rows against a dense panel and an inverted index.
import type { Floats, Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import type { Entries, Listing } from './entries.js';
import { OVERLAP, PRODUCT, runFill, writeCurve } from './loops.js';
import type { Recipe } from './loops.js';
import { strideFor } from './tiles.js';
import type { Columns, RowSource, Tiles } from './tiles.js';

/** Lays the common features of some rows out as [block][feature][128 bytes]. */
function writePanel(panel: Floats, common: number, entries: Entries, index: Int32Array): void {
  const { starts, features, values } = entries;
  const lanes = 128 / panel.BYTES_PER_ELEMENT;
  panel.fill(0);
  for (let column = 0; column < index.length; column++) {
    const lane = column & (lanes - 1);
    const base = (column - lane) * common + lane;
    const end = starts[2 * index[column] + 1];
    for (let at = starts[2 * index[column]]; at < end; at++) {
      panel[base + features[at] * lanes] = values[at];
    }
  }
}

/** For each rare feature, the columns that have it and their values, by a counting sort. */
function* invert(
  { workspace, Values }: Recipe,
  rare: number,
  { starts, features, values }: Entries,
  index: Int32Array,
): Steps<[Int32Array, Int32Array, Floats]> {
  const ends = workspace.alloc(Int32Array, rare + 1).fill(0);
  for (const row of index) {
    for (let at = starts[2 * row + 1]; at < starts[2 * row + 2]; at++) ends[features[at]]++;
  }
  for (let feature = 1; feature <= rare; feature++) ends[feature] += ends[feature - 1];
  const columns = workspace.alloc(Int32Array, ends[rare]);
  const postings = workspace.alloc(Values, ends[rare]);
  // Filling backwards turns each feature's end into its start.
  for (let column = index.length - 1; column >= 0; column--) {
    const row = index[column];
    for (let at = starts[2 * row + 1]; at < starts[2 * row + 2]; at++) {
      const posting = --ends[features[at]];
      columns[posting] = column;
      postings[posting] = values[at];
    }
    if (column % 4096 === 4095) yield;
  }
  return [ends, columns, postings];
}

export function* panelTiles(recipe: Recipe, matrix: Matrix, listing: Listing): Steps<Tiles> {
  const { workspace, Values, offset } = recipe;
  const { op, common, rare } = listing;
  const distance = recipe.formula.measure !== 'dot';
  const byNorms = distance && (op === PRODUCT || op === OVERLAP);
  const cost = listing.cost + 0.25 * Values.BYTES_PER_ELEMENT;
  const own = yield* listing.encode(matrix);
  const curve = writeCurve(recipe, byNorms ? -2 : 1);
  const arraysOf = (rows: Entries): ArrayBufferView[] => [rows.starts, rows.features, rows.values];
  const release = (rows: Entries): void => workspace.free(...arraysOf(rows), rows.terms);

  function* columns(index: Int32Array): Steps<Columns> {
    const stride = strideFor(index.length);
    const panel = workspace.alloc(Values, stride * common);
    writePanel(panel, common, own, index);
    const terms = workspace.alloc(Values, stride).fill(0);
    for (let at = 0; byNorms && at < index.length; at++) terms[at] = own.terms[index[at]];
    const inverted = rare > 0 ? yield* invert(recipe, rare, own, index) : [];

    function source(rows: Entries, withTerms: boolean, free: () => void): RowSource {
      const args = [curve.byteOffset, op, ...arraysOf(rows).map((array) => array.byteOffset)];
      args.push(withTerms ? rows.terms.byteOffset : 0, panel.byteOffset, common, terms.byteOffset);
      args.push(...inverted.map((array) => array.byteOffset));
      const loop = {
        name: 'fillPanel',
        stride,
        cost,
        splitColumns: !rare,
        band: rare ? 8 : 32,
        args,
      };
      return { fill: (...block) => runFill(workspace, loop, ...block), free };
    }
    function* against(queries: Matrix): Steps<RowSource> {
      const rows = yield* listing.encode(queries);
      const wider = distance && queries.cols > matrix.cols;
      return source(rows, byNorms || wider, () => release(rows));
    }
    const free = (): void => workspace.free(panel, terms, ...inverted);
    return { ...source(own, byNorms, free), stride, against };
  }

  function free(): void {
    release(own);
    workspace.free(curve);
  }
  return { Values, offset, cost, extreme: own.extreme, columns, free };
}

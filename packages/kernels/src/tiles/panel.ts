// Tiles for narrow or sparse data: listed rows against a dense panel and an inverted index.
import type { Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import type { Entries, Listing } from './entries.js';
import { OVERLAP, PRODUCT, runFill, runLoop, writeCurve } from './loops.js';
import type { Recipe } from './loops.js';
import { strideFor } from './tiles.js';
import type { Columns, RowSource, Tiles } from './tiles.js';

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

  // A task searches the index once for each rare feature of each row.
  const span = Math.max(256, (300 * listing.rarePerRow) / cost);
  const ownArgs = arraysOf(own).map((array) => array.byteOffset);

  /** The inverted index of the rare features: where each starts, its columns and their values. */
  function* invert(index: Int32Array): Steps<ArrayBufferView[]> {
    let count = 0;
    for (const row of index) count += own.starts[2 * row + 2] - own.starts[2 * row + 1];
    const parts = [
      workspace.alloc(Int32Array, rare + 1),
      workspace.alloc(Int32Array, count),
      workspace.alloc(Values, count),
    ];
    const args = [
      index.byteOffset,
      index.length,
      ...ownArgs,
      rare,
      ...parts.map((part) => part.byteOffset),
    ];
    yield* runLoop(workspace, 'invert', own.values, 1, args, rare + 5 * count);
    return parts;
  }

  function* columns(index: Int32Array): Steps<Columns> {
    const stride = strideFor(index.length);
    const panel = workspace.alloc(Values, stride * common);
    const terms = workspace.alloc(Values, stride);
    const list = workspace.copy(Int32Array, index);
    const packed = strideFor(Math.max(2 ** 16 / (common + 1), stride / 1000));
    const args = [packed, list.byteOffset, list.length, stride, ...ownArgs];
    args.push(byNorms ? own.terms.byteOffset : 0, panel.byteOffset, common, terms.byteOffset);
    yield* runLoop(
      workspace,
      'packPanel',
      panel,
      Math.ceil(stride / packed),
      args,
      stride * common,
    );
    const inverted = rare > 0 ? yield* invert(list) : [];
    workspace.free(list);

    function source(rows: Entries, withTerms: boolean, free: () => void): RowSource {
      const args = [curve.byteOffset, op, ...arraysOf(rows).map((array) => array.byteOffset)];
      args.push(withTerms ? rows.terms.byteOffset : 0, panel.byteOffset, common, terms.byteOffset);
      args.push(...inverted.map((array) => array.byteOffset));
      const loop = {
        name: 'fillPanel',
        stride,
        cost,
        span,
        band: 64,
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

// Tiles for any numbers: listed rows against a dense panel and an inverted index.
import type { Matrix } from '../../matrix/matrix.js';
import type { Steps } from '../../runtime/steps.js';
import { addressesOf, loopFor } from '../../runtime/workspace.js';
import type { ArrayType } from '../../runtime/workspace.js';
import { ABSOLUTE, PRODUCT_INT16, runFill, program, SQUARED, writeCurve } from '../loops.js';
import type { Recipe } from '../loops.js';
import { strideFor } from '../tiles.js';
import type { Columns, RowSource, Tiles } from '../tiles.js';
import { encode } from './listing.js';
import type { Entries, Listing } from './listing.js';

/** A task looks in the index once for each rare feature of each row, and mostly misses the cache. */
const LOOKUP_NS = 100;

function listsOf({ starts, features, values }: Entries): number[] {
  return addressesOf([starts, features, values]);
}

/** Gives nothing when the rows do not fit the listing. */
export function* panelTiles(
  recipe: Recipe,
  matrix: Matrix,
  listing: Listing,
): Steps<Tiles | undefined> {
  const { workspace, Values, offset } = recipe;
  const { op, common, full = false, rare = 0, rarePerRow = 0 } = listing;
  const distance = recipe.formula.measure !== 'dot';
  const byNorms = distance && op !== SQUARED && op !== ABSOLUTE;
  const cost = listing.cost + 0.15 * Values.BYTES_PER_ELEMENT;
  const tables: ArrayBufferView[] = [];
  const operands = listing.operands.map((operand) => {
    if (typeof operand === 'number') return operand;
    const Type = operand.constructor as ArrayType<typeof operand>;
    return tables[tables.push(workspace.copy(Type, operand)) - 1].byteOffset;
  });
  const own = yield* encode(recipe, listing, operands, matrix);
  if (!own) return void workspace.free(...tables);
  const curve = writeCurve(recipe, byNorms ? -2 : 1, listing.unit);
  const ownArgs = listsOf(own);
  const span = Math.max(256, (3 * LOOKUP_NS * rarePerRow) / cost);

  /** The inverted index of the rare features: where each starts, and its pairs of column and value. */
  function* invert(index: Int32Array): Steps<ArrayBufferView[]> {
    let count = 0;
    for (const row of index) count += own!.starts[2 * row + 2] - own!.starts[2 * row + 1];
    const starts = workspace.alloc(Int32Array, rare + 1);
    const postings = workspace.alloc(Values, 2 * count);
    const args = [index.byteOffset, index.length, ...ownArgs, rare];
    args.push(starts.byteOffset, postings.byteOffset);
    yield* workspace.run(program, loopFor('invert', postings), 1, args, rare + 5 * count);
    return [starts, postings];
  }

  function* columns(index: Int32Array): Steps<Columns> {
    const stride = strideFor(index.length);
    const panel = workspace.alloc(Values, stride * common);
    const terms = workspace.alloc(Values, stride);
    const list = workspace.copy(Int32Array, index);
    const packed = strideFor(Math.max(2 ** 16 / (common + 1), stride / 1000));
    const args = [packed, list.byteOffset, list.length, stride, +full, ...ownArgs];
    args.push(byNorms ? own!.terms.byteOffset : 0, panel.byteOffset, common, terms.byteOffset);
    const tasks = Math.ceil(stride / packed);
    yield* workspace.run(program, loopFor('packPanel', panel), tasks, args, 2 * stride * common);
    const inverted = rare > 0 ? yield* invert(list) : [];
    workspace.free(list);

    function source(rows: Entries, wider: boolean, free: () => void): RowSource {
      const rowTerms = byNorms || wider || op === PRODUCT_INT16 ? rows.terms.byteOffset : 0;
      const args = [curve.byteOffset, op, +full, ...listsOf(rows), rowTerms];
      args.push(panel.byteOffset, common, terms.byteOffset);
      args.push(inverted[0]?.byteOffset ?? 0, inverted[1]?.byteOffset ?? 0);
      const loop = { name: 'fillPanel', stride, cost, span, band: 64, args };
      return { fill: (...block) => runFill(workspace, loop, ...block), free };
    }
    function* against(queries: Matrix): Steps<RowSource | undefined> {
      const rows = yield* encode(recipe, listing, operands, queries);
      return rows && source(rows, distance && queries.cols > matrix.cols, rows.free);
    }
    const free = (): void => workspace.free(panel, terms, ...inverted);
    return { stride, against, ...source(own!, false, free) };
  }

  function free(): void {
    own!.free();
    workspace.free(curve, ...tables);
  }
  const columnBytes = common * Values.BYTES_PER_ELEMENT;
  const rowCost = LOOKUP_NS * rarePerRow;
  return { Values, offset, cost, rowCost, columnBytes, extreme: own.extreme, columns, free };
}

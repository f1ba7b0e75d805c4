// Tiles for wide dense data.
import type { Floats, Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { snapRow } from './grid.js';
import type { Grid } from './grid.js';
import { ABSOLUTE, PRODUCT, PRODUCT_INT16, runFill, SQUARED, writeCurve } from './loops.js';
import type { Recipe } from './loops.js';
import { RowReader } from './row-reader.js';
import { strideFor } from './tiles.js';
import type { Columns, RowSource, Tiles } from './tiles.js';

/** Rows in the workspace, and what each adds to its distances. */
interface Encoded {
  readonly data: Floats | Int16Array;
  readonly terms: Floats | Int32Array;
  readonly extreme: number;
}

/** Writes one centred row and gives its squared length as stored. */
function centreRow(centre: Float64Array, reader: RowReader, out: Floats, offset: number): number {
  const { values, start } = reader;
  let length = 0;
  for (let at = 0; at < centre.length; at++) {
    out[offset + at] = values[start + at] - centre[at];
    length += out[offset + at] * out[offset + at];
  }
  return length;
}

/** Gives nothing when the rows do not fit `grid`. */
export function* wideTiles(
  recipe: Recipe,
  matrix: Matrix,
  centre: Float64Array,
  grid?: Grid,
): Steps<Tiles | undefined> {
  const { workspace, Values, offset } = recipe;
  const { measure } = recipe.formula;
  const size = grid ? 2 : Values.BYTES_PER_ELEMENT;
  const bytes = Math.ceil((matrix.cols * size) / 16) * 16;
  const width = bytes / size;
  // ‖x‖² + ‖z‖² − 2xᵀz is a third quicker than differences; float64 is there to be exact.
  const byNorms = measure === 'squared' && size < 8;
  const direct = measure === 'squared' ? SQUARED : ABSOLUTE;
  const op = grid ? PRODUCT_INT16 : byNorms || measure === 'dot' ? PRODUCT : direct;
  const Terms = grid ? Int32Array : Values;
  const cost = 1.5 + bytes * (op === direct ? 0.02 : 0.014);

  function* encode(source: Matrix): Steps<Encoded | undefined> {
    const data = workspace.alloc<Encoded['data']>(grid ? Int16Array : Values, source.rows * width);
    const terms = workspace.alloc<Encoded['terms']>(Terms, source.rows);
    const reader = new RowReader(source, matrix.cols);
    let extreme = 0;
    for (let row = 0, longest = 0; row < source.rows; row++) {
      reader.seek(row);
      if (width > matrix.cols) data.fill(0, row * width + matrix.cols, (row + 1) * width);
      const length = grid
        ? snapRow(grid, reader, data as Int16Array, row * width)
        : centreRow(centre, reader, data as Floats, row * width);
      if (Number.isNaN(length)) return void workspace.free(data, terms);
      terms[row] = (byNorms ? length : 0) + reader.beyond(measure);
      if (length > longest) [longest, extreme] = [length, row];
      if (row % 256 === 255) yield;
    }
    return { data, terms, extreme };
  }

  const own = yield* encode(matrix);
  if (!own) return undefined;
  const curve = writeCurve(recipe, byNorms ? -2 : 1, grid ? grid.step ** 2 : 1);

  function* columns(index: Int32Array): Steps<Columns> {
    const stride = strideFor(index.length);
    const list = workspace.alloc(Int32Array, stride).fill(0, index.length);
    list.set(index);
    const terms = workspace.alloc<Encoded['terms']>(Terms, stride);
    for (let at = 0; at < stride; at++) terms[at] = own!.terms[list[at]];
    yield;

    function source(rows: Encoded, free: () => void): RowSource {
      const rowTerms = op === PRODUCT && !byNorms ? 0 : rows.terms.byteOffset;
      const args = [curve.byteOffset, op, bytes, rows.data.byteOffset, rowTerms];
      args.push(own!.data.byteOffset, list.byteOffset, terms.byteOffset);
      const band = 2 * Math.ceil(Math.min(32, 100e3 / bytes));
      const loop = { name: 'fillWide', stride, cost, span: 32, band, args };
      return { fill: (...block) => runFill(workspace, loop, ...block), free };
    }
    function* against(queries: Matrix): Steps<RowSource | undefined> {
      const rows = yield* encode(queries);
      return rows && source(rows, () => workspace.free(rows.data, rows.terms));
    }
    return { ...source(own!, () => workspace.free(list, terms)), stride, against };
  }

  const free = (): void => workspace.free(own.data, own.terms, curve);
  return { Values, offset, cost, extreme: own.extreme, columns, free };
}

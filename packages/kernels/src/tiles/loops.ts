// What the TypeScript side must know of `assembly/`: its numbers, its table and its task grid.
import program from '../embedded/tiles.generated.js';
import type { Formula } from '../kernel/builtin.js';
import type { Floats } from '../matrix/matrix.js';
import { MAX_TASKS } from '../runtime/board.js';
import type { Steps } from '../runtime/steps.js';
import { loopFor } from '../runtime/workspace.js';
import type { ArrayType, Workspace } from '../runtime/workspace.js';
import { strideFor } from './tiles.js';

export { program };

export const PRODUCT = 0;
export const SQUARED = 1;
export const ABSOLUTE = 2;
export const OVERLAP = 3;
export const PRODUCT_INT16 = 4;

/** What every kind of tiles is built from. */
export interface Recipe {
  readonly workspace: Workspace;
  readonly Values: ArrayType<Floats>;
  readonly formula: Formula;
  readonly offset: number;
}

/** (2^x − 1) / x on [−½, ½]: a Chebyshev fit for float32, and the Taylor series for float64. */
function expSeries(single: boolean): number[] {
  if (single)
    return [0.693147188, 0.2402265092, 0.055503571, 0.0096180567, 0.0013390867, 0.0001546145];
  let term = 1;
  return Array.from({ length: 12 }, (_, k) => (term *= Math.LN2 / (k + 1)));
}

/** The table that turns raw sums into kernel values: a measure is unit · (norms + weight · sum). */
export function writeCurve(recipe: Recipe, weight = 1, unit = 1): Floats {
  const { shape, slope, intercept, degree } = recipe.formula;
  const single = recipe.Values.BYTES_PER_ELEMENT === 4;
  return recipe.workspace.copy(recipe.Values, [
    ['power', 'exp', 'tanh'].indexOf(shape),
    slope * unit * (shape === 'exp' ? Math.LOG2E : 1),
    intercept,
    shape === 'tanh' ? 1 : recipe.offset,
    degree,
    weight,
    ...(single ? [-64, 1.5 * 2 ** 23 + 127] : [-500, 1.5 * 2 ** 52 + 1023]),
    ...expSeries(single),
  ]);
}

/** Long enough to hide the hand-over, short enough that the last one keeps nobody waiting. */
const TASK_NS = 60e3;

/** One of the `fill…` loops, bound to its columns. */
export interface FillLoop {
  readonly name: string;
  readonly stride: number;
  readonly cost: number;
  /** The fewest columns that are worth a task. */
  readonly span: number;
  /** The fewest rows that make good use of columns brought into cache. */
  readonly band: number;
  readonly args: readonly number[];
}

/** Cuts a block into tasks, and runs them. */
export function* runFill(
  workspace: Workspace,
  { name, stride, cost, span, band, args }: FillLoop,
  rows: Int32Array,
  out: Floats,
  offsets: Int32Array,
): Steps {
  const count = rows.length;
  if (count === 0) return;
  const taskValues = Math.max(TASK_NS / cost, (4 * count * stride) / MAX_TASKS);
  const taskRows = Math.ceil(count / Math.ceil(count / Math.max(band, taskValues / stride)));
  // An even count of equal spans keeps two cores level.
  const spans = stride / Math.max(span, taskValues / taskRows);
  const taskColumns = strideFor(stride / (spans > 1 ? 2 * Math.ceil(spans / 2) : 1));
  const tasks = Math.ceil(count / taskRows) * Math.ceil(stride / taskColumns);
  const lists = workspace.alloc(Int32Array, 2 * count);
  lists.set(rows);
  lists.set(offsets.subarray(0, count), count);
  const block = [lists.byteOffset, lists.byteOffset + 4 * count, count, out.byteOffset];
  const grid = [stride, taskRows, Math.min(stride, taskColumns)];
  try {
    yield* workspace.run(
      program,
      loopFor(name, out),
      tasks,
      [...block, ...grid, ...args],
      count * stride * cost,
    );
  } finally {
    workspace.free(lists);
  }
}

import { expansion, isMatrix, plainExpansion, sliceRows } from '@svm/kernels';
import { toData, toMatrix } from '@svm/kernels';
import type { Data, Expansion, Matrix, MatrixLike, Rows } from '@svm/kernels';
import type { Steps } from '@svm/kernels/runtime';
import { linearProducts } from './linear-products.js';
import { applyScaling } from './scaling.js';
import type { ModelState } from './state.js';
import { isLinear } from './weights.js';

/** Is handed one row's decision values, which begin at `values[start]`, one for each machine. */
export type Visit = (values: Float64Array, start: number, row: number) => void;

/** Whether one row's decision values would give the same answer if each were out by `error`. */
export type IsClear = (values: Float64Array, error: number) => boolean;

/** Visits the decision values of each row in turn. Those that `isClear` accepts may be rough. */
export type Evaluator<Item> = (rows: Data<Item>, visit: Visit, isClear?: IsClear) => Steps;

/** Makes a state's evaluator. Which one a model is given decides whether a bundle holds the SIMD engine. */
export type Prepare = <Item>(state: ModelState<Item>) => Evaluator<Item>;

/** Rows are taken in batches of about this many values, which bounds the memory of a prediction. */
const BATCH_VALUES = 2 ** 21;
const ROWS_A_STEP = 1024;
/** From this many dense weight vectors, packing the rows for SIMD pays for itself. */
const MANY_WEIGHTS = 8;

/** Checks rows to predict against the model's own. */
export function toQueries<Item>(state: ModelState<Item>, X: Rows<Item> | Data<Item>): Data<Item> {
  const numeric = state.scaling && Array.isArray(X);
  return toData(state.kernel, numeric ? toMatrix(X as MatrixLike) : X, state.vectors);
}

/** Prepares to compute the machines' decision values to the state's accuracy. */
export function evaluator<Item>(state: ModelState<Item>, threads?: number): Evaluator<Item> {
  return evaluatorOn(expansion, state, threads);
}

/** The same in plain float64, on the calling thread. */
export const plainEvaluator: Prepare = (state) => evaluatorOn(plainExpansion, state);

function evaluatorOn<Item>(
  expand: typeof expansion,
  state: ModelState<Item>,
  threads?: number,
): Evaluator<Item> {
  const { kernel, vectors, machines, scaling, accuracy } = state;
  const count = machines.length;
  const biases = Float64Array.from(machines, ({ bias }) => bias);
  const oneRow = new Float64Array(count);
  const linear = isLinear(kernel);
  let products: ReturnType<typeof linearProducts> | undefined;
  let expanded: Expansion<Item> | undefined;

  function* sumsOf(rows: Data<Item>, isClear?: IsClear): Steps<Float64Array> {
    if (vectors.rows === 0) return new Float64Array(rows.rows * count);
    if (linear && !(count >= MANY_WEIGHTS && vectors.kind === 'dense' && rows.kind === 'dense')) {
      return (products ??= linearProducts(vectors as Matrix))(rows as Matrix);
    }
    expanded ??= expand(
      kernel,
      vectors,
      machines.map(({ support, coef }) => ({ terms: support, coef })),
      { accuracy, threads },
    );
    if (!isClear) return yield* expanded.evaluate(rows);
    return yield* expanded.evaluate(rows, (sums, start, error) => {
      for (let at = 0; at < count; at++) oneRow[at] = sums[start + at] + biases[at];
      return isClear(oneRow, error + accuracy);
    });
  }

  const centred = scaling?.mean.some((value) => value !== 0) ? scaling.mean.length : 0;
  return function* (data, visit, isClear) {
    const width = isMatrix(data) && (linear || scaling) ? data.values.length / data.rows : 0;
    const batch = Math.ceil(BATCH_VALUES / Math.max(count, width, centred));
    for (let first = 0; first < data.rows; first += batch) {
      const size = Math.min(batch, data.rows - first);
      const rows = sliceRows(data, first, size);
      const values = yield* sumsOf(scaling ? applyScaling(scaling, rows as Matrix) : rows, isClear);
      for (let row = 0; row < size; row += ROWS_A_STEP) {
        const end = Math.min(size, row + ROWS_A_STEP);
        visitRows(values.subarray(row * count, end * count), biases, first + row, visit);
        yield;
      }
    }
  };
}

/** Adds the biases and visits each row. It is a plain function because engines optimise those sooner. */
function visitRows(values: Float64Array, biases: Float64Array, first: number, visit: Visit): void {
  const count = biases.length;
  for (let start = 0, row = first; start < values.length; start += count, row++) {
    let check = 0;
    for (let at = 0; at < count; at++) check += (values[start + at] += biases[at]) * 0;
    if (check !== 0) throw new RangeError(`row ${row} of X is so large that the kernel overflows`);
    visit(values, start, row);
  }
}

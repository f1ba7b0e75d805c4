import { toSparse } from '../matrix/convert.js';
import type { CsrMatrix, Matrix } from '../matrix/matrix.js';
import { applyFormula, formulaOf } from './builtin.js';
import { join, normalizer } from './combine.js';
import { itemReader } from './data.js';
import type { Data, PrecomputedRows } from './data.js';
import type { BuiltinKernel, CustomKernel, Kernel } from './kernel.js';
import { measureDense, measureSparse } from './measure.js';

/** K(row i of one set, row j of another), in float64. */
export type Pairwise = (i: number, j: number) => number;

/**
 * Evaluates a kernel one pair at a time between any rows and fixed `columns`: the scalar
 * counterpart of the SIMD tiles, and the reference that their rounding is measured against.
 */
export function pointwise<Item>(
  kernel: Kernel<Item>,
  columns: Data<Item>,
): (rows: Data<Item>) => Pairwise {
  if (kernel.kind === 'builtin') return ofBuiltin(kernel, columns as Matrix);
  if (kernel.kind === 'custom') return ofCustom(kernel, columns);
  if (kernel.kind === 'precomputed') {
    const { ids: columnIds, cols } = columns as PrecomputedRows;
    return (rows) => {
      const { ids, matrix } = rows as PrecomputedRows;
      return (i, j) => matrix!.values[ids[i] * cols + columnIds[j]];
    };
  }
  const parts = kernel.parts.map((part) => pointwise(part, columns));
  if (kernel.name !== 'normalize') {
    return (rows) =>
      join(
        kernel,
        parts.map((part) => part(rows)),
      );
  }
  const right = normalizers(kernel.parts[0], columns);
  return (rows) => {
    const left = rows === columns ? right : normalizers(kernel.parts[0], rows);
    const inner = parts[0](rows);
    return (i, j) => inner(i, j) * (left[i] * right[j]);
  };
}

/** 1 / √K(x, x) for each row. */
export function normalizers<Item>(kernel: Kernel<Item>, data: Data<Item>): Float64Array {
  const value = pointwise(kernel, data)(data);
  return new Float64Array(data.rows).map((_, row) => normalizer(value(row, row)));
}

function ofBuiltin<Item>(
  kernel: BuiltinKernel<Item>,
  columns: Matrix,
): (rows: Data<Item>) => Pairwise {
  const formula = formulaOf(kernel);
  const { measure } = formula;
  let sparseColumns: CsrMatrix | undefined;
  return (rows) => {
    if (rows.kind === 'dense' && columns.kind === 'dense') {
      const { cols, values } = rows;
      return (i, j) =>
        applyFormula(formula, measureDense(measure, cols, values, i, columns.values, j));
    }
    const left = toSparse(rows as Matrix);
    const right = (sparseColumns ??= toSparse(columns));
    return (i, j) => applyFormula(formula, measureSparse(measure, left, i, right, j));
  };
}

function ofCustom<Item>(
  { name, evaluate }: CustomKernel<Item>,
  columns: Data<Item>,
): (rows: Data<Item>) => Pairwise {
  const column = itemReader(columns);
  return (rows) => {
    const row = rows === columns ? column : itemReader(rows);
    return (i, j) => {
      const value = evaluate(column(j), row(i));
      if (Number.isFinite(value)) return value;
      const place = rows === columns ? `rows ${j} and ${i}` : `row ${i} and support vector ${j}`;
      throw new RangeError(`kernel "${name}" gave ${value} for ${place}, not a finite number`);
    };
  };
}

import { csr, dense, type Matrix } from '@svm/kernels';
import type { Column } from '../columns/column.js';
import { checkLimit, TABLE_LIMITS } from '../limits.js';
import type { Feature } from './features.js';

/** What an estimator is given: a matrix, or the raw text of an item column. */
export type Prepared = Matrix | string[];

/** The matrix columns that a feature spans. */
export function widthOf(feature: Feature): number {
  if (feature.kind === 'category') return feature.levels.length;
  return feature.kind === 'vector' ? feature.width : 1;
}

/** The values that a feature stores in a sparse row. */
const storedBy = (feature: Feature): number =>
  feature.kind === 'category' ? Math.min(1, feature.levels.length) : widthOf(feature);

type Put = (at: number, slot: number, column: number, value: number) => void;

/** Encodes some rows of `columns`, each column by the feature at the same position. */
export function encode(
  features: readonly Feature[],
  columns: readonly Column[],
  rows: ArrayLike<number>,
): Prepared {
  const [first] = columns;
  if (first.kind === 'item') return Array.from(rows, (row) => first.values[row]);

  const width = features.reduce((sum, feature) => sum + widthOf(feature), 0);
  const stored = features.reduce((sum, feature) => sum + storedBy(feature), 0);
  const isSparse = width > 4 * stored + 16;
  const stride = isSparse ? stored : width;
  checkLimit(rows.length * stride, TABLE_LIMITS.cells, 'Values in the prepared matrix');
  const values = new Float64Array(rows.length * stride);
  const indices = new Int32Array(isSparse ? values.length : 0);

  let [firstSlot, firstColumn] = [0, 0];
  const put: Put = (at, slot, column, value) => {
    if (isSparse) indices[at * stride + firstSlot + slot] = firstColumn + column;
    values[at * stride + (isSparse ? firstSlot + slot : firstColumn + column)] = value;
  };
  features.forEach((feature, position) => {
    if (widthOf(feature) > 0) encodeColumn(feature, columns[position], rows, put);
    firstSlot += storedBy(feature);
    firstColumn += widthOf(feature);
  });
  if (!isSparse) return dense(values, rows.length, width);
  const indptr = Int32Array.from({ length: rows.length + 1 }, (_, at) => at * stride);
  return csr({ values, indices, indptr, cols: width });
}

function encodeColumn(feature: Feature, column: Column, rows: ArrayLike<number>, put: Put): void {
  if (feature.kind === 'category' && column.kind === 'category') {
    const positions = new Map(feature.levels.map((level, position) => [level, position]));
    const levelOf = column.values.keys.map((key) => positions.get(key) ?? -1);
    for (let at = 0; at < rows.length; at++) {
      const level = levelOf[column.values.codes[rows[at]]];
      put(at, 0, Math.max(level, 0), level < 0 ? 0 : 1);
    }
  } else if (feature.kind === 'vector' && column.kind === 'vector') {
    for (let at = 0; at < rows.length; at++) {
      const vector = column.values[rows[at]] ?? feature.fill;
      for (let k = 0; k < vector.length; k++) put(at, k, k, vector[k]);
    }
  } else if ('scale' in feature) {
    const { fill = NaN, centre, scale } = feature;
    const numbers = column.values as Float64Array;
    for (let at = 0; at < rows.length; at++) {
      const value = numbers[rows[at]];
      put(at, 0, 0, ((Number.isNaN(value) ? fill : value) - centre) / scale);
    }
  }
}

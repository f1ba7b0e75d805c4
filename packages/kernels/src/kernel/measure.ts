import type { CsrMatrix, Vector } from '../matrix/matrix.js';

/** The one number that a built-in kernel needs from two rows: xᵀz, ‖x − z‖² or ‖x − z‖₁. */
export type Measure = 'dot' | 'squared' | 'absolute';

/** One column's share of a measure. */
export function term(measure: Measure, x: number, z: number): number {
  return measure === 'dot' ? x * z : measure === 'squared' ? (x - z) * (x - z) : Math.abs(x - z);
}

/** The measure between row i of `a` and row j of `b`, both `width` wide. */
export function measureDense(
  measure: Measure,
  width: number,
  a: Vector,
  i: number,
  b: Vector,
  j: number,
): number {
  let sum = 0;
  let p = i * width;
  let q = j * width;
  const end = p + width;
  // A loop for each constant lets the engine take the choice out of it.
  if (measure === 'dot') while (p < end) sum += term('dot', a[p++], b[q++]);
  else if (measure === 'squared') while (p < end) sum += term('squared', a[p++], b[q++]);
  else while (p < end) sum += term('absolute', a[p++], b[q++]);
  return sum;
}

/** The same between sparse rows, whose widths may differ. */
export function measureSparse(
  measure: Measure,
  a: CsrMatrix,
  i: number,
  b: CsrMatrix,
  j: number,
): number {
  const endA = a.indptr[i + 1];
  const endB = b.indptr[j + 1];
  let sum = 0;
  for (let p = a.indptr[i], q = b.indptr[j]; p < endA || q < endB;) {
    const order = p === endA ? 1 : q === endB ? -1 : a.indices[p] - b.indices[q];
    sum += term(measure, order <= 0 ? a.values[p++] : 0, order >= 0 ? b.values[q++] : 0);
  }
  return sum;
}

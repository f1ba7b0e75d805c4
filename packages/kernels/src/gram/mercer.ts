import { toData } from '../kernel/data.js';
import type { Rows } from '../kernel/data.js';
import type { Kernel } from '../kernel/kernel.js';
import { resolveKernel } from '../kernel/params.js';
import { pointwise } from '../kernel/pointwise.js';
import { smallestEigenvalue } from './eigenvalue.js';

/** Whether a kernel is valid on some rows. */
export interface MercerCheck {
  /** True when the Gram matrix is symmetric and no eigenvalue is negative beyond rounding. */
  readonly psd: boolean;
  /** Of the symmetric part. */
  readonly minEigenvalue: number;
  readonly symmetric: boolean;
}

/** The time grows with the cube of the rows; this many take about half a minute. */
const MOST_ROWS = 3000;

/** Checks that the kernel's Gram matrix on X is positive semi-definite. X may have up to 3,000 rows. */
export function checkMercer<Item>(kernel: Kernel<Item>, X: Rows<Item>): MercerCheck {
  const data = toData(kernel, X);
  const size = data.rows;
  if (size < 1 || size > MOST_ROWS) {
    throw new RangeError(`checkMercer() takes 1 to ${MOST_ROWS} rows, not ${size}; give a sample`);
  }
  const value = pointwise(resolveKernel(kernel, data), data)(data);
  const matrix = new Float64Array(size * size);
  let largest = 0;
  let asymmetry = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const [below, above] = [value(i, j), value(j, i)];
      matrix[i * size + j] = (below + above) / 2;
      largest = Math.max(largest, Math.abs(below));
      asymmetry = Math.max(asymmetry, Math.abs(below - above));
    }
  }
  if (!Number.isFinite(largest)) throw new RangeError(`kernel "${kernel.name}" overflows on X`);
  const unit = largest || 1;
  const minEigenvalue =
    unit *
    smallestEigenvalue(
      matrix.map((entry) => entry / unit),
      size,
    );
  // A precomputed matrix may have been rounded to float32.
  const single = data.kind === 'precomputed' && data.matrix!.values.BYTES_PER_ELEMENT === 4;
  const rounding = (single ? 1e-7 : 1e-13) * size * largest;
  const symmetric = asymmetry <= rounding;
  return { psd: symmetric && minEigenvalue >= -rounding, minEigenvalue, symmetric };
}

import { columnMoments, isMatrix, leaves, toDense, toMatrix } from '@svm/kernels';
import type { Data, Kernel, MatrixLike, Matrix } from '@svm/kernels';
import { applyScaling, type Scaling } from '../fitted/scaling.js';
import type { ModelType } from '../problem/kinds.js';

const MOST_COLUMNS = 2 ** 26;
const MOST_CENTRED_VALUES = 2 ** 28;

/**
 * Gives each column mean 0 and deviation 1 under `weights`. Sparse rows are only scaled, and so
 * stay sparse, when the model is one that a shift cannot change.
 */
export function standardize<Item>(
  type: ModelType,
  kernel: Kernel<Item>,
  data: Data<Item>,
  weights: Float64Array,
): { data: Matrix; scaling: Scaling } {
  if (data.kind === 'precomputed') {
    throw new TypeError('standardize cannot apply to a precomputed() matrix');
  }
  let matrix = isMatrix(data) ? data : toMatrix(data.items as MatrixLike, 'X (under standardize)');
  const { rows, cols } = matrix;
  const centred = matrix.kind === 'dense' || feelsShift(type, kernel);
  if (
    matrix.kind === 'csr' &&
    (centred ? rows * cols > MOST_CENTRED_VALUES : cols > MOST_COLUMNS)
  ) {
    throw new RangeError(
      `a sparse ${rows} × ${cols} matrix is too large for standardize with the kernel "${kernel.name}"; scale its rows or columns yourself`,
    );
  }
  if (centred) matrix = toDense(matrix);
  const { mean, variance } = columnMoments(matrix, weights);
  const column = variance.findIndex((value) => !(value < Infinity));
  if (column >= 0) throw new RangeError(`column ${column} of X overflows when squared`);
  // A column that varies only in its last bits is constant, and must not be blown up.
  const scale = variance.map((value, at) =>
    Math.sqrt(value) > 4 * Number.EPSILON * Math.abs(mean[at]) ? Math.sqrt(value) : 1,
  );
  const scaling = { mean: centred ? mean : mean.fill(0), scale };
  return { data: applyScaling(scaling, matrix), scaling };
}

function feelsShift<Item>(type: ModelType, kernel: Kernel<Item>): boolean {
  if (kernel.kind === 'builtin' && kernel.name === 'linear') return type === 'one-class';
  return leaves(kernel).some(
    ({ kind, name }) => kind !== 'builtin' || (name !== 'rbf' && name !== 'laplacian'),
  );
}

import type { CsrMatrix, Matrix } from '@svm/kernels';

/** A row enters the kernel as (x − mean) / scale. */
export interface Scaling {
  readonly mean: Float64Array;
  readonly scale: Float64Array;
}

/** The scaled rows. A sparse row's columns beyond the scaling's width pass unchanged. */
export function applyScaling(scaling: Scaling, matrix: Matrix): Matrix {
  const { mean, scale } = scaling;
  if (matrix.kind === 'csr') {
    if (mean.some((value) => value !== 0)) return centreSparse(scaling, matrix);
    const { indices } = matrix;
    const values = new Float64Array(matrix.values);
    for (let at = 0; at < values.length; at++) {
      if (indices[at] < scale.length) values[at] /= scale[indices[at]];
    }
    return { ...matrix, values };
  }
  const values = new Float64Array(matrix.values);
  for (let at = 0; at < values.length;) {
    for (let column = 0; column < matrix.cols; column++, at++) {
      values[at] = (values[at] - mean[column]) / scale[column];
    }
  }
  return { ...matrix, values };
}

function centreSparse({ mean, scale }: Scaling, matrix: CsrMatrix): CsrMatrix {
  const { rows } = matrix;
  const width = mean.length;
  const values = new Float64Array(rows * width + matrix.values.length);
  const indices = new Int32Array(values.length);
  const indptr = new Int32Array(rows + 1);
  let next = 0;
  for (let row = 0; row < rows; row++) {
    const end = matrix.indptr[row + 1];
    let at = matrix.indptr[row];
    for (let column = 0; column < width; column++) {
      const value = at < end && matrix.indices[at] === column ? matrix.values[at++] : 0;
      if (value === mean[column]) continue;
      indices[next] = column;
      values[next++] = (value - mean[column]) / scale[column];
    }
    for (; at < end; at++) {
      indices[next] = matrix.indices[at];
      values[next++] = matrix.values[at];
    }
    indptr[row + 1] = next;
  }
  return {
    kind: 'csr',
    values: values.subarray(0, next),
    indices: indices.subarray(0, next),
    indptr,
    rows,
    cols: Math.max(width, matrix.cols),
  };
}

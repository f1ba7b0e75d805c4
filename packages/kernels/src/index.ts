export { expansion } from './expansion/expansion.js';
export type { Expansion, ExpansionOptions, IsSettled, KernelSum } from './expansion/expansion.js';
export { plainExpansion } from './expansion/plain.js';
export { gram, isGram } from './gram/gram.js';
export type { Gram, GramOptions } from './gram/gram.js';
export { checkMercer } from './gram/mercer.js';
export type { MercerCheck } from './gram/mercer.js';
export {
  builtin,
  laplacian,
  linear,
  polynomial,
  precomputed,
  rbf,
  sigmoid,
} from './kernel/builtin.js';
export { combine, normalize, product, scale, sum } from './kernel/combine.js';
export { defineKernel } from './kernel/custom.js';
export type { CustomOptions } from './kernel/custom.js';
export { range, selectRows, sliceRows, toData } from './kernel/data.js';
export type { Data, ItemList, PrecomputedRows, Rows } from './kernel/data.js';
export { checkKernel, leaves, refuseUnknown } from './kernel/kernel.js';
export type {
  BuiltinKernel,
  CombinedKernel,
  CustomKernel,
  Kernel,
  Params,
  PrecomputedKernel,
} from './kernel/kernel.js';
export { paramNames, resolveKernel, withParams } from './kernel/params.js';
export { columnMoments, compactColumns, findColumn } from './matrix/columns.js';
export type { Compacted } from './matrix/columns.js';
export { isMatrix, toDense, toMatrix, toSparse } from './matrix/convert.js';
export { csr, dense, isList } from './matrix/matrix.js';
export type {
  CsrMatrix,
  DenseMatrix,
  Floats,
  Matrix,
  MatrixLike,
  Vector,
} from './matrix/matrix.js';

import { readFileSync } from 'node:fs';
import { csr, toDense, type CsrMatrix, type Matrix } from '@svm/kernels';
import { readLibsvmAsync, type LibsvmData, type LibsvmDataOptions } from '@svm/model/formats';
import type { Split } from '../job.js';

/** Above this share of stored entries, every contender is given dense arrays. */
const DENSE_FROM = 0.3;

async function read(path: string, options?: LibsvmDataOptions): Promise<Required<LibsvmData>> {
  const { y, ...data } = await readLibsvmAsync(readFileSync(path), options);
  if (!y) throw new RangeError(`${path} has no labels`);
  return { ...data, y };
}

/** Reads LIBSVM files. Without a test file, the training rows are predicted. */
export async function readSplit(trainPath: string, testPath = trainPath): Promise<Split> {
  const train = await read(trainPath);
  const test = await read(testPath, { firstIndex: train.firstIndex, cols: train.X.cols });
  const cols = Math.max(train.X.cols, test.X.cols);
  const isDense = train.X.values.length > DENSE_FROM * train.X.rows * cols;
  const layOut = ({ values, indices, indptr }: CsrMatrix): Matrix => {
    const matrix = csr({ values, indices, indptr, cols });
    return isDense ? toDense(matrix) : matrix;
  };
  return { X: layOut(train.X), y: train.y, test: layOut(test.X), truth: test.y };
}

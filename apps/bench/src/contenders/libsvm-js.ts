// Runs the job in the current folder on libsvm-js. The argument is the path of its entry.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Matrix } from '@svm/kernels';
import { denseRow } from '../data/rows.js';
import { readJob, type Result } from '../job.js';
import { best, perCall, SINGLE_ROWS } from './timing.js';

type Library = new (options: object) => {
  train(rows: number[][], labels: number[]): void;
  predict(rows: number[][]): number[];
  predictOne(row: number[]): number;
};

// Its loader takes the presence of `fetch` to mean a browser.
Reflect.deleteProperty(globalThis, 'fetch');
const SVM = await (createRequire(import.meta.url)(process.argv[2]) as Promise<Library>);

const { X, y, test, type, kernel, C, gamma, epsilon, nu, tolerance } = readJob('.');
const toArrays = (matrix: Matrix): number[][] =>
  Array.from({ length: matrix.rows }, (_, row) => Array.from(denseRow(matrix, row)));
const [rows, testRows] = [toArrays(X), toArrays(test)];

const model = new SVM({
  ...{ gamma, epsilon, nu, tolerance, cost: C, coef0: 1, quiet: true },
  type: { svc: '0', 'one-class': '2', svr: '3' }[type],
  kernel: { linear: '0', polynomial: '1', rbf: '2' }[kernel],
});
const [fit] = best(() => model.train(rows, y));
const [predict, predictions] = best(() => model.predict(testRows));
const predictOne = perCall(testRows.slice(0, SINGLE_ROWS), (row) => model.predictOne(row));
const result: Result = { fit, predict, predictOne, predictions };
writeFileSync('result.json', JSON.stringify(result));

// Each contender runs in a process of its own, in a folder that holds the job and its arrays.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csr, dense, type Matrix } from '@svm/kernels';

export interface Settings {
  readonly type: 'svc' | 'svr' | 'one-class';
  /** The polynomial kernel is (gamma xᵀz + 1)³. */
  readonly kernel: 'linear' | 'rbf' | 'polynomial';
  readonly C: number;
  readonly gamma: number;
  /** Cross-validates every pair, then refits the best. */
  readonly grid?: { readonly C: number[]; readonly gamma: number[] };
  /** Lets `tune` choose C and gamma. */
  readonly tune?: boolean;
}

export interface Split {
  readonly X: Matrix;
  readonly y: number[];
  readonly test: Matrix;
  readonly truth: number[];
}

export interface Job extends Settings, Split {
  readonly epsilon: number;
  readonly nu: number;
  readonly tolerance: number;
  readonly folds: number[];
}

export interface Machine {
  readonly classes?: readonly (number | null)[];
  readonly support: number[];
  readonly coef: number[];
  readonly bias: number;
}

export interface GridPoint {
  readonly C: number;
  readonly gamma: number;
  readonly score: number;
}

/** Times are in seconds. */
export interface Result {
  readonly fit: number;
  readonly predict: number;
  readonly predictOne: number;
  readonly predictions: number[];
  readonly grid?: GridPoint[];
}

export interface OurResult extends Result {
  readonly machines: Machine[];
  readonly best?: { readonly C: number; readonly gamma: number };
  readonly peakMB: number;
}

/** Writes a job. Values are float32, on which the fastest peer is fastest. */
export function writeJob(folder: string, job: Job): void {
  const store = (name: string, matrix: Matrix): object => {
    writeFileSync(join(folder, `${name}.values`), new Float32Array(matrix.values));
    if (matrix.kind === 'csr') {
      writeFileSync(join(folder, `${name}.indices`), matrix.indices);
      writeFileSync(join(folder, `${name}.indptr`), matrix.indptr);
    }
    return { kind: matrix.kind, rows: matrix.rows, cols: matrix.cols };
  };
  const header = { ...job, X: store('X', job.X), test: store('test', job.test) };
  writeFileSync(join(folder, 'job.json'), JSON.stringify(header));
}

export function readJob(folder: string): Job {
  const job = JSON.parse(readFileSync(join(folder, 'job.json'), 'utf8')) as Job;
  const floats = (name: string): Float32Array => {
    const bytes = readFileSync(join(folder, name));
    return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  };
  const integers = (name: string): Int32Array => {
    const { buffer, byteOffset, length } = floats(name);
    return new Int32Array(buffer, byteOffset, length);
  };
  const load = (name: 'X' | 'test'): Matrix => {
    const { kind, rows, cols } = job[name];
    const values = floats(`${name}.values`);
    if (kind === 'dense') return dense(values, rows, cols);
    const [indices, indptr] = [integers(`${name}.indices`), integers(`${name}.indptr`)];
    return csr({ values, indices, indptr, cols });
  };
  return { ...job, X: load('X'), test: load('test') };
}

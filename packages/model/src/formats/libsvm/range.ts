import { csr, type CsrMatrix } from '@svm/kernels';
import { plainBytes, type FileContents } from '../bytes.js';
import { Scanner } from './scanner.js';

/** What `svm-scale -s` saves: each listed feature's [min, max] maps onto [lower, upper]. */
export interface Range {
  readonly lower: number;
  readonly upper: number;
  /** By column, counted from 0. */
  readonly features: ReadonlyMap<number, { readonly min: number; readonly max: number }>;
}

const MAX_SCALED_VALUES = 250_000_000;

/** Reads a range file of `svm-scale`. One that also scales the labels is refused. */
export function readRange(contents: FileContents): Range {
  const scanner = new Scanner(plainBytes(contents));
  const section = scanner.hasLine() ? scanner.word() : '';
  if (section === 'y') scanner.fail('a range file that scales the labels is not supported');
  if (section !== 'x') scanner.fail('a range file starts with a line that says x');
  const next = (what: string): number =>
    scanner.hasLine() ? scanner.number(what) : scanner.fail(`the file ends before ${what}`);
  const [lower, upper] = [next('the lower bound'), next('the upper bound')];
  const features = new Map<number, { min: number; max: number }>();
  while (scanner.hasLine()) {
    const index = next('the index');
    if (!Number.isInteger(index) || index < 1) scanner.fail(`${index} is not a feature's index`);
    const [min, max] = [next('the minimum'), next('the maximum')];
    if (min !== max) features.set(index - 1, { min, max });
  }
  return { lower, upper, features };
}

/** The range file under which `svm-scale` computes (x − mean) / scale. */
export function writeRange(mean: ArrayLike<number>, scale: ArrayLike<number>): string {
  const lines = Array.from(
    mean,
    (centre, k) => `${k + 1} ${centre - scale[k]} ${centre + scale[k]}`,
  );
  return `x\n-1 1\n${lines.join('\n')}\n`;
}

/** Scales rows as `svm-scale -r` does, which drops the features that the range does not list. */
export function applyRange(X: CsrMatrix, { lower, upper, features }: Range): CsrMatrix {
  const scaled = (column: number, value: number): number => {
    const bounds = features.get(column);
    return bounds
      ? lower + ((upper - lower) * (value - bounds.min)) / (bounds.max - bounds.min)
      : 0;
  };
  // Only the columns in which zero moves stop being sparse.
  const moved = [...features.keys()].filter((column) => scaled(column, 0) !== 0);
  moved.sort((a, b) => a - b);
  if (X.rows * moved.length > MAX_SCALED_VALUES) {
    throw new RangeError(
      `Scaling would fill in ${X.rows} × ${moved.length} values, past the limit of ${MAX_SCALED_VALUES}.`,
    );
  }
  const values = new Float64Array(X.values.length + X.rows * moved.length);
  const indices = new Int32Array(values.length);
  const indptr = new Int32Array(X.rows + 1);
  let [size, cols] = [0, X.cols];
  for (let row = 0; row < X.rows; row++) {
    const end = X.indptr[row + 1];
    for (let at = X.indptr[row], next = 0; at < end || next < moved.length; size++) {
      const column = Math.min(at < end ? X.indices[at] : Infinity, moved[next] ?? Infinity);
      values[size] = scaled(column, at < end && X.indices[at] === column ? X.values[at++] : 0);
      indices[size] = column;
      cols = Math.max(cols, column + 1);
      if (moved[next] === column) next++;
    }
    indptr[row + 1] = size;
  }
  return csr({
    values: values.subarray(0, size),
    indices: indices.subarray(0, size),
    indptr,
    cols,
  });
}

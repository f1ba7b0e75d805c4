import { csr, type CsrMatrix } from '@svm/kernels';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import { decompress, plainBytes, type FileContents } from '../bytes.js';
import { SparseRows } from './rows.js';
import { Scanner } from './scanner.js';

/** The rows of a LIBSVM data file. */
export interface LibsvmData {
  readonly X: CsrMatrix;
  /** Absent when no line has a label. */
  readonly y?: number[];
  /** The index that became column 0. */
  readonly firstIndex: 0 | 1;
}

/** How to number a LIBSVM file's columns. Rows to predict need the numbering of the training rows. */
export interface LibsvmDataOptions {
  /** The index that becomes column 0. Default: 0 if the file has that index, and otherwise 1. */
  readonly firstIndex?: 0 | 1;
  /**
   * The training width. With `firstIndex` 1, an index 0 goes to a column past it, and so counts as
   * any other unseen feature. Default: the file's own width.
   */
  readonly cols?: number;
}

/** Reads lines of `label index:value …`, with comments, `qid:` and indices in any order. */
export function readLibsvm(contents: FileContents, options: LibsvmDataOptions = {}): LibsvmData {
  return drain(dataSteps(contents, options));
}

/** `readLibsvm` that also takes gzipped contents, and leaves the calling thread responsive. */
export async function readLibsvmAsync(
  contents: FileContents,
  options: LibsvmDataOptions & { readonly signal?: AbortSignal } = {},
): Promise<LibsvmData> {
  return drainAsync(dataSteps(await decompress(contents), options), options.signal);
}

function* dataSteps(contents: FileContents, options: LibsvmDataOptions): Steps<LibsvmData> {
  const scanner = new Scanner(plainBytes(contents));
  const rows = new SparseRows(scanner);
  if (!scanner.hasLine()) throw new RangeError('The file is empty.');
  const y: number[] | undefined = scanner.atPair() ? undefined : [];
  do {
    if (y) y.push(scanner.number('the label'));
    else if (!scanner.atPair()) scanner.fail('this row has a label, but the first has none');
    rows.readRow();
    if (scanner.line % 64 === 0) yield;
  } while (scanner.hasLine());
  const firstIndex = options.firstIndex ?? (rows.hasIndexZero ? 0 : 1);
  return { X: csr(rows.finish(firstIndex, options.cols)), y, firstIndex };
}

/** Whether uncompressed contents open as LIBSVM data does, and not as a table. */
export function isLibsvmData(contents: FileContents): boolean {
  const scanner = new Scanner(plainBytes(contents).subarray(0, 2 ** 16));
  let hasHeader = false;
  for (let line = 0; line < 100 && scanner.hasLine(); line++) {
    const text = scanner.words().slice(0, 4).join(' ');
    if (/^(\S+ )?(qid|\d+):[^\s:]+ \d+:[^\s:]+( |$)/.test(text)) return true;
    if (!hasHeader && /^([-+\d.eE]+ )?(qid|\d+):\S*( \S*:|$)/.test(text)) return true;
    hasHeader ||= !/^[-+\d.eE]+( |$)/.test(text);
  }
  return false;
}

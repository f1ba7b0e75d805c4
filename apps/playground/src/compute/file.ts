import { builtin } from '@svm/kernels';
import { classificationReport } from '@svm/model';
import {
  checkFileSize,
  decompress,
  isLibsvmData,
  readLibsvm,
  trainLibsvm,
} from '@svm/model/formats';
import type { LibsvmData } from '@svm/model/formats';
import { cellText, readTable, trainTable } from '@svm/model/table';
import type { ColumnDecision, Table, TrainTableOptions } from '@svm/model/table';
import { taskOf, type Settings } from '../state/settings.js';
import type { Report } from '../workers/serve.js';
import { viewOf, type View } from './file-view.js';

export interface FileSummary {
  readonly rows: number;
  readonly columns: number;
  /** Absent for a LIBSVM file. */
  readonly names?: readonly string[];
  readonly preview: readonly string[][];
  readonly notes: readonly string[];
}

export interface FileRequest {
  readonly file: File;
  readonly kernel: Settings['kernel'];
  readonly options: Pick<
    TrainTableOptions,
    'target' | 'drop' | 'type' | 'classWeight' | 'cv' | 'tune'
  >;
}

export interface FileOutcome {
  readonly type: Settings['type'];
  readonly rows: number;
  readonly supportVectors: number;
  readonly milliseconds: number;
  readonly cv?: { readonly score: number; readonly baseline: number };
  readonly tuned?: Readonly<Record<string, unknown>>;
  readonly confusion?: {
    readonly labels: string[];
    readonly counts: readonly (readonly number[])[];
  };
  /** Absent for a LIBSVM file. */
  readonly columns?: readonly ColumnDecision[];
  readonly warnings: readonly string[];
  readonly view: View;
  /** The file that the command line reads. */
  readonly model: Blob;
}

const PREVIEW_ROWS = 6;
const MOST_CLASSES_SHOWN = 30;

async function read(file: File): Promise<Table | LibsvmData> {
  checkFileSize(file.size);
  const bytes = await decompress(await file.arrayBuffer());
  return isLibsvmData(bytes) ? readLibsvm(bytes) : readTable(bytes);
}

export async function describeFile(file: File): Promise<FileSummary> {
  const data = await read(file);
  if ('X' in data) return { rows: data.X.rows, columns: data.X.cols, preview: [], notes: [] };
  const { rows, names, notes } = data;
  const heads = names.map((_, column) => data.cells(column).slice(0, PREVIEW_ROWS));
  const preview = heads[0].map((_, row) => heads.map((cells) => cellText(cells[row]).slice(0, 40)));
  return { rows, columns: names.length, names, preview, notes };
}

export async function trainFile(request: FileRequest, onProgress: Report): Promise<FileOutcome> {
  const data = await read(request.file);
  const options = { ...request.options, kernel: builtin(request.kernel), onProgress };
  const start = performance.now();
  const onTable = 'X' in data ? undefined : trainTable(data, options);
  const training = onTable ?? trainLibsvm(data as LibsvmData, options);
  const milliseconds = performance.now() - start;

  const { model, rows, cv, search, warnings } = training;
  const { type, report } = model.core;
  const figures =
    cv && taskOf(type) === 'classes' && classificationReport(cv.answers.y, cv.answers.predictions);
  return {
    type,
    rows,
    milliseconds,
    warnings,
    supportVectors: report.supportVectors!,
    cv: cv && { score: cv.score, baseline: cv.baseline },
    tuned: search?.best.params,
    confusion:
      figures && figures.labels.length <= MOST_CLASSES_SHOWN
        ? { labels: figures.labels.map(String), counts: figures.confusion }
        : undefined,
    columns: onTable?.columns,
    view: viewOf(training, onTable?.model.features),
    model: new Blob([JSON.stringify(model)], { type: 'application/json' }),
  };
}

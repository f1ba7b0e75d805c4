import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { FileOutcome, FileRequest } from '../../compute/file.js';
import { taskOf, TYPES } from '../../state/settings.js';
import { CopyCode } from '../../ui/copy-code.js';
import { count, score, short } from '../../ui/format.js';
import { lazy } from '../../ui/lazy.js';
import { Card, Figures, Warnings } from '../../ui/panels.js';
import { DataTable } from './data-table.js';
import { fileSnippet, modelName } from './snippet.js';

const Scatter = lazy(async () => (await import('./scatter.js')).Scatter);

export function Outcome({
  outcome,
  request,
}: {
  outcome: FileOutcome;
  request: FileRequest;
}): VNode {
  const { type, cv, tuned, columns, model, confusion } = outcome;
  const url = useMemo(() => URL.createObjectURL(model), [model]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const isRegression = taskOf(type) === 'regression';
  const best = Object.entries(tuned ?? {}).map(([name, value]): [string, string] => [
    `Best ${name}`,
    typeof value === 'number' ? short(value, 3) : String(value),
  ]);
  return (
    <>
      <Card title={request.options.target ? `Result for ${request.options.target}` : 'Result'}>
        <Figures
          large
          of={{
            [`Cross-validated ${isRegression ? 'R²' : 'accuracy'}`]:
              cv && score(cv.score, isRegression),
            'Trivial baseline': cv && score(cv.baseline, isRegression),
            Formulation: TYPES[type].split(' ')[0],
            'Rows used': count(outcome.rows),
            'Support vectors': count(outcome.supportVectors),
            Time: `${short(outcome.milliseconds / 1000, 2)} s`,
            ...Object.fromEntries(best),
          }}
        />
        <Warnings of={outcome.warnings} />
        <div class="row">
          <a class="button primary" href={url} download={modelName(request.file)}>
            Download model
          </a>
          <CopyCode write={() => fileSnippet(request, !!columns)} />
          <span class="hint">
            Use it with <code>svm predict MODEL FILE</code>
          </span>
        </div>
      </Card>
      <Card title="Two-dimensional view">
        <Scatter view={outcome.view} task={taskOf(type)} />
      </Card>
      {confusion && (
        <Card title="Confusion matrix">
          <DataTable
            label="Confusion matrix"
            head={['True ↓  Predicted →', ...confusion.labels]}
            rows={confusion.counts.map((row, at) => [confusion.labels[at], ...row.map(count)])}
          />
        </Card>
      )}
      {columns && (
        <Card title="What became of each column">
          <DataTable
            label="Columns"
            head={['Column', 'Use', 'Detail']}
            rows={columns.map(({ name, use, detail }) => [name, use, detail])}
          />
        </Card>
      )}
    </>
  );
}

import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { FileRequest } from '../../compute/file.js';
import { KERNELS, TYPES, type Store } from '../../state/settings.js';
import { Select, Switch } from '../../ui/controls.js';
import { count } from '../../ui/format.js';
import { Card, Problem, Warnings } from '../../ui/panels.js';
import { useJob } from '../../workers/use-job.js';
import { DropZone } from './drop-zone.js';
import { Outcome } from './outcome.js';
import { DataTable } from './data-table.js';

const STAGES: Record<string, string> = { tune: 'Tuning', cv: 'Cross-validating', fit: 'Training' };

export function YourData({ shown, ...store }: Store & { shown: boolean }): VNode {
  const { settings, update } = store;
  const [file, setFile] = useState<File | undefined>(undefined);
  const [chosenTarget, setTarget] = useState<string | undefined>(undefined);
  const [dropped, setDropped] = useState<readonly string[]>([]);
  const [type, setType] = useState<keyof typeof TYPES | 'auto'>('auto');
  const [request, setRequest] = useState<FileRequest | undefined>(undefined);
  const reading = useJob('describeFile', file);
  const training = useJob('trainFile', request);
  const summary = reading.busy ? undefined : reading.value;
  const target = chosenTarget ?? summary?.names?.at(-1);
  const columns = useMemo(
    () => Object.fromEntries(summary?.names?.map((name) => [name, name]) ?? []),
    [summary],
  );

  function open(next: File): void {
    setFile(next);
    setTarget(undefined);
    setDropped([]);
    setRequest(undefined);
  }
  function start(tune: boolean): void {
    const drop = dropped.filter((name) => name !== target);
    const hasClasses = type === 'auto' || type.endsWith('svc');
    setRequest({
      file: file!,
      kernel: settings.kernel,
      options: {
        ...(summary?.names && { target }),
        ...(drop.length > 0 && { drop }),
        ...(type !== 'auto' && { type }),
        ...(settings.balanced && hasClasses && { classWeight: 'balanced' }),
        ...(tune ? { tune } : type !== 'one-class' && { cv: 5 }),
      },
    });
  }
  const toggle = (name: string): void =>
    setDropped(
      dropped.includes(name) ? dropped.filter((other) => other !== name) : [...dropped, name],
    );

  const { stage = '', fraction } = training.progress ?? {};
  return (
    <div class={summary ? 'layout data' : 'layout alone'}>
      <div class="column">
        <DropZone file={file} onFile={open} listening={shown} />
        {reading.busy ? <p class="hint">Reading the file…</p> : <Problem text={reading.error} />}
        {summary && (
          <Card title="Training">
            {summary.names && (
              <Select label="Target" options={columns} value={target!} onChange={setTarget} />
            )}
            <Select
              label="Formulation"
              options={{ auto: 'Follow the target', ...TYPES }}
              value={type}
              onChange={setType}
            />
            <Select
              label="Kernel"
              options={KERNELS}
              value={settings.kernel}
              onChange={(kernel) => update({ kernel })}
            />
            {(type === 'auto' || type.endsWith('svc')) && <Switch name="balanced" {...store} />}
            {summary.names && (
              <details>
                <summary>Leave columns out{dropped.length > 0 && ` (${dropped.length})`}</summary>
                {summary.names
                  .filter((name) => name !== target)
                  .map((name) => (
                    <label key={name} class="switch">
                      <input
                        type="checkbox"
                        checked={dropped.includes(name)}
                        onChange={() => toggle(name)}
                      />
                      {name}
                    </label>
                  ))}
              </details>
            )}
            <div class="row">
              <button class="primary" disabled={training.busy} onClick={() => start(false)}>
                Train
              </button>
              <button disabled={training.busy || type === 'one-class'} onClick={() => start(true)}>
                Tune
              </button>
              {training.busy && <button onClick={() => setRequest(undefined)}>Cancel</button>}
            </div>
            {training.busy && (
              <label class="field">
                {STAGES[stage] ?? 'Preparing'}…
                <progress value={fraction ?? 0} />
              </label>
            )}
          </Card>
        )}
      </div>
      {summary && (
        <div class="column">
          {!training.busy && <Problem text={training.error} />}
          {!training.busy && training.value && (
            <Outcome outcome={training.value} request={request!} />
          )}
          <Card title={`${count(summary.rows)} rows, ${count(summary.columns)} columns`}>
            <Warnings of={summary.notes} />
            {summary.names ? (
              <DataTable label="First rows" head={summary.names} rows={summary.preview} />
            ) : (
              <p class="hint">This is a LIBSVM file: each line starts with its target.</p>
            )}
          </Card>
        </div>
      )}
    </div>
  );
}

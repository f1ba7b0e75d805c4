import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MercerCheck } from '../../plane/mercer-check.js';
import { Plane } from '../../plane/plane.js';
import { Inspector, Scores } from '../../plane/readouts.js';
import { DatasetSelect } from '../../plane/settings-controls.js';
import { planeSnippet } from '../../plane/snippet.js';
import { useFit, type Approved } from '../../plane/use-fit.js';
import { EXAMPLE_KERNELS } from '../../state/presets.js';
import { DATASETS, MAX_CODE_LENGTH, type Store } from '../../state/settings.js';
import { Slider } from '../../ui/controls.js';
import { CopyCode } from '../../ui/copy-code.js';
import { Card, Warnings } from '../../ui/panels.js';

/** Few enough that a sound kernel finishes well within its time limit. */
const MOST_POINTS = 500;

/** The regression curve has one feature, where the examples read two. */
const PLANAR_SETS = Object.fromEntries(Object.entries(DATASETS).filter(([key]) => key !== 'curve'));

export function YourKernel(store: Store): VNode {
  const { update } = store;
  const settings = { ...store.settings, size: Math.min(store.settings.size, MOST_POINTS) };
  const { code } = settings;
  // Only the page's own examples run unasked. All other code waits for the button.
  const [approved, approve] = useState<Approved | null>(
    Object.values(EXAMPLE_KERNELS).includes(code) ? { code } : null,
  );
  // Any other text in the editor came from the address.
  const [seen, setSeen] = useState(approved?.code);
  const live = useFit(settings, approved);
  const fit = live.job.value;
  function edit(code: string): void {
    update({ code });
    if (approved) setSeen(code);
  }
  function run(code: string): void {
    update({ code });
    setSeen(code);
    approve({ code: code.trim().replace(/;$/, '') });
  }
  return (
    <div class="layout split">
      <Card title="Kernel function">
        <p>
          Write a JavaScript function that says how alike two points are. Each of <code>a</code> and{' '}
          <code>b</code> is <code>[x, y]</code>.
        </p>
        <div class="row chips" role="group" aria-label="Examples">
          {Object.entries(EXAMPLE_KERNELS).map(([name, example]) => (
            <button key={name} aria-pressed={example === code} onClick={() => run(example)}>
              {name}
            </button>
          ))}
        </div>
        <textarea
          aria-label="Kernel code"
          rows={6}
          maxLength={MAX_CODE_LENGTH}
          spellcheck={false}
          autocapitalize="off"
          value={code}
          onInput={(event) => edit(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) run(code);
          }}
        />
        {code !== seen && (
          <p class="message" role="status">
            This code has not run. If it came with a link, read it, and run it only if you trust it.
          </p>
        )}
        <div class="row">
          <button class="primary" onClick={() => run(code)}>
            Run kernel
          </button>
          {fit && <CopyCode write={() => planeSnippet(settings, live.points, approved?.code)} />}
          <span class="hint keys">
            <kbd>Ctrl</kbd> + <kbd>Enter</kbd> runs it too
          </span>
        </div>
        <div class="fields">
          <DatasetSelect {...store} options={PLANAR_SETS} />
          <Slider name="size" max={MOST_POINTS} {...store} />
          <Slider name={settings.type === 'one-class' ? 'nu' : 'C'} {...store} />
        </div>
      </Card>
      <Plane settings={settings} update={update} {...live} />
      <div class="column">
        {approved && (
          <Card title="Mercer check">
            <MercerCheck settings={settings} points={live.points} custom={approved} />
          </Card>
        )}
        {fit && (
          <Card title="Result">
            <Scores fit={fit} />
            <Warnings of={fit.warnings} />
            {live.selected && <Inspector {...live} />}
          </Card>
        )}
      </div>
    </div>
  );
}

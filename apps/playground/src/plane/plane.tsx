import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Picture } from '../compute/picture.js';
import { CLASS_NAMES, type Point } from '../points/points.js';
import { taskOf, type Store, type Task } from '../state/settings.js';
import { Problem } from '../ui/panels.js';
import { usePalette } from '../ui/theme.js';
import { useWidth } from '../ui/use-width.js';
import type { Job } from '../workers/use-job.js';
import { draw } from './draw.js';
import { Glyph } from './symbols.js';
import { useEditing, type Selection, type Tool } from './use-editing.js';

interface PlaneProps extends Store, Selection {
  readonly points: readonly Point[];
  readonly job: Job<{ picture: Picture }>;
  /** The two points that SMO is updating, by id. */
  readonly pair?: readonly number[];
}

/** The live plot, with its tools and legend. */
export function Plane(props: PlaneProps): VNode {
  const { settings, update, points, job, selected, pair } = props;
  const task = taskOf(settings.type);
  const labelled = task === 'classes';
  const isBinary = settings.part === 'learn' && settings.dataset !== 'three';
  const labels = CLASS_NAMES.slice(0, labelled ? (isBinary ? 2 : 3) : 1);
  const [chosen, setTool] = useState<Tool>('move');
  const tool = typeof chosen === 'number' && chosen >= labels.length ? 0 : chosen;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [side, palette, help] = [useWidth(canvas), usePalette(), useId()];
  const handlers = useEditing(canvas, { ...props, tool });
  const picture = job.value?.picture;

  useLayoutEffect(() => {
    if (side === 0) return;
    const rings = new Map(pair?.map((id, at) => [id, 'ij'[at]]));
    if (selected && !rings.has(selected.id)) rings.set(selected.id, '');
    const drawing = { points, picture, labelled, slacks: settings.slacks, rings, palette, side };
    const frame = requestAnimationFrame(() => draw(canvas.current!, drawing));
    return () => cancelAnimationFrame(frame);
  }, [points, picture, labelled, settings.slacks, selected, pair, palette, side]);

  const toolButton = (value: Tool, name: string): VNode => (
    <button key={value} aria-pressed={tool === value} onClick={() => setTool(value)}>
      {typeof value === 'number' && <Glyph label={value} />}
      {name}
    </button>
  );
  return (
    <section class="card plane" aria-label="Plot" aria-busy={job.busy}>
      <div class="row">
        <div class="segmented" role="group" aria-label="Tool">
          {toolButton('move', 'Move')}
          {labels.map((name, label) => toolButton(label, labelled ? `Add ${name}` : 'Add'))}
          {toolButton('erase', 'Erase')}
        </div>
        {Object.keys(settings.edits).length > 0 && (
          <button class="reset" onClick={() => update({ edits: {} })}>
            Reset points
          </button>
        )}
      </div>
      <div class="stage">
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label={`Plot of ${points.length} points`}
          aria-describedby={help}
          {...handlers}
        />
        <span class="working" aria-hidden="true">
          Training…
        </span>
        <Problem text={job.error} />
      </div>
      <Legend task={task} />
      <p id={help} class="hint keys">
        Keys on the plot: <kbd>N</kbd> <kbd>P</kbd> select, arrows move, <kbd>Enter</kbd> adds,{' '}
        <kbd>Delete</kbd> erases.
      </p>
    </section>
  );
}

function Legend({ task }: { task: Task }): VNode {
  return (
    <ul class="legend" aria-label="Legend">
      <li>
        <i class="rule" /> {task === 'regression' ? 'Prediction' : 'Boundary'}
      </li>
      {task !== 'novelty' && (
        <li>
          <i class="rule dashed" /> {task === 'regression' ? 'ε-tube' : 'Margins'}
        </li>
      )}
      <li>
        <Glyph role="free" /> Free support vector
      </li>
      <li>
        <Glyph role="bound" /> At {task === 'novelty' ? 'its bound' : 'C'}
      </li>
      <li>Size shows α</li>
    </ul>
  );
}

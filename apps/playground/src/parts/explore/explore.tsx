import type { VNode } from 'preact';
import { estimatorParams } from '../../compute/recipe.js';
import { Plane } from '../../plane/plane.js';
import { Inspector, Objectives, Scores } from '../../plane/readouts.js';
import { DatasetSelect, KernelControls } from '../../plane/settings-controls.js';
import { planeSnippet } from '../../plane/snippet.js';
import { useFit } from '../../plane/use-fit.js';
import { withType } from '../../state/presets.js';
import { SOLVERS, taskOf, TYPES, type Store } from '../../state/settings.js';
import { Select, Slider, Switch } from '../../ui/controls.js';
import { CopyCode } from '../../ui/copy-code.js';
import { Card, Warnings } from '../../ui/panels.js';
import { HeatMap } from './heat-map.js';

export function Explore(store: Store): VNode {
  const { settings, update } = store;
  const live = useFit(settings);
  const fit = live.job.value;
  const task = taskOf(settings.type);
  const hasSlacks = task === 'regression' || (task === 'classes' && settings.kernel === 'linear');
  return (
    <div class="layout explore">
      <Plane {...store} {...live} />
      <div class="column inputs">
        <Card title="Data">
          <DatasetSelect {...store} />
          <Slider name="size" {...store} />
          <Slider name="noise" {...store} />
          <Slider name="seed" {...store} />
        </Card>
        <Card title="Model">
          <Select
            label="Formulation"
            options={TYPES}
            value={settings.type}
            onChange={(type) => update(withType(settings, type))}
          />
          {(['C', 'nu', 'epsilon'] as const)
            .filter((name) => name in estimatorParams(settings))
            .map((name) => (
              <Slider key={name} name={name} {...store} />
            ))}
          {settings.type === 'svc' && <Switch name="hard" {...store} />}
          {settings.type === 'svc' && <Switch name="balanced" {...store} />}
          {hasSlacks && <Switch name="slacks" {...store} />}
          <KernelControls {...store} />
          <Select
            label="Solver"
            options={SOLVERS}
            value={settings.solver}
            onChange={(solver) => update({ solver })}
          />
          <CopyCode write={() => planeSnippet(settings, live.points)} />
        </Card>
      </div>
      <div class="column outputs">
        <Card title="Result">
          {fit ? <Scores fit={fit} /> : <p class="hint">There is no model yet.</p>}
          {fit && <Objectives fit={fit} />}
        </Card>
        {task !== 'novelty' && <HeatMap {...store} points={live.points} />}
        <Card title="Selected point">
          <Inspector {...live} />
        </Card>
        <Warnings of={fit?.warnings ?? []} />
      </div>
    </div>
  );
}

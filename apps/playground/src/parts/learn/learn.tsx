import type { ComponentChildren, VNode } from 'preact';
import { Plane } from '../../plane/plane.js';
import { useFit } from '../../plane/use-fit.js';
import { defaultsFor } from '../../state/presets.js';
import { STOPS, type Stop, type Store } from '../../state/settings.js';
import { Card } from '../../ui/panels.js';
import { Exhibit } from './exhibit.js';
import { Formula } from './formula.js';
import { LESSONS } from './lessons.js';
import { SmoPanel, useSmo } from './smo.js';

const ORDER = Object.keys(STOPS) as Stop[];

export function Learn(store: Store): VNode {
  const { stop } = store.settings;
  const at = ORDER.indexOf(stop);
  const go = (to: Stop): void => store.update(defaultsFor('learn', to));
  return (
    <>
      <nav class="tour" aria-label="Tour">
        <button disabled={at === 0} onClick={() => go(ORDER[at - 1])}>
          Back
        </button>
        <ol>
          {ORDER.map((name, index) => (
            <li key={name}>
              <button
                aria-label={STOPS[name]}
                title={STOPS[name]}
                aria-current={name === stop ? 'step' : undefined}
                onClick={() => go(name)}
              >
                {index + 1}
              </button>
            </li>
          ))}
        </ol>
        <button
          class="primary"
          disabled={at === ORDER.length - 1}
          onClick={() => go(ORDER[at + 1])}
        >
          Next
        </button>
      </nav>
      {stop === 'smo' ? <SmoStop {...store} /> : <FittedStop {...store} />}
    </>
  );
}

function FittedStop(store: Store): VNode {
  const live = useFit(store.settings);
  return (
    <Page stop={store.settings.stop} plane={<Plane {...store} {...live} />}>
      <Exhibit store={store} live={live} />
    </Page>
  );
}

function SmoStop(store: Store): VNode {
  const run = useSmo(store.settings);
  return (
    <Page stop="smo" plane={<Plane {...store} {...run} pair={run.job.value?.pair} />}>
      <SmoPanel run={run} />
    </Page>
  );
}

function Page(props: { stop: Stop; plane: VNode; children: ComponentChildren }): VNode {
  const { before, tex, after, exercise } = LESSONS[props.stop];
  return (
    <div class="layout split">
      <article class="card">
        <h2>{STOPS[props.stop]}</h2>
        <p>{before}</p>
        <Formula tex={tex} />
        <p>{after}</p>
      </article>
      {props.plane}
      <Card title="Try it">
        <p>{exercise}</p>
        {props.children}
      </Card>
    </div>
  );
}

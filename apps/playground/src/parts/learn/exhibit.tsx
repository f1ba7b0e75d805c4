import type { VNode } from 'preact';
import { MercerCheck } from '../../plane/mercer-check.js';
import { duality, Inspector, Scores } from '../../plane/readouts.js';
import { KernelControls } from '../../plane/settings-controls.js';
import type { Live } from '../../plane/use-fit.js';
import type { Store } from '../../state/settings.js';
import { Slider, Switch } from '../../ui/controls.js';
import { lazy } from '../../ui/lazy.js';
import { Figures } from '../../ui/panels.js';

const Weights = lazy(async () => (await import('./charts.js')).Weights);
const Lifted = lazy(async () => (await import('./charts.js')).Lifted);

/** The controls and figures that go with one stop of the tour. */
export function Exhibit({ store, live }: { store: Store; live: Live }): VNode | null {
  const { points } = live;
  const fit = live.job.value;
  const scores = fit && <Scores fit={fit} />;
  const kernel = (
    <div class="fields">
      <KernelControls {...store} />
    </div>
  );
  switch (store.settings.stop) {
    case 'support':
      return <Inspector {...live} />;
    case 'soft':
      return (
        <>
          <div class="fields">
            <Slider name="C" {...store} />
            <Switch name="hard" {...store} />
          </div>
          {scores}
        </>
      );
    case 'dual':
      return (
        <>
          <Slider name="C" {...store} />
          {fit && <Figures of={duality(fit)} />}
          <Weights points={points} picture={fit?.picture} />
        </>
      );
    case 'trick':
      return (
        <>
          {kernel}
          <Lifted points={points} />
        </>
      );
    case 'gamma':
      return (
        <>
          <Slider name="gamma" {...store} />
          {scores}
        </>
      );
    case 'mercer':
      return (
        <>
          {kernel}
          <MercerCheck settings={store.settings} points={points} />
        </>
      );
    default:
      return scores ?? null;
  }
}

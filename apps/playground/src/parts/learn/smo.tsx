import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { SmoState } from '../../compute/smo-step.js';
import type { Selection } from '../../plane/use-editing.js';
import { sceneOf, useSelection } from '../../plane/use-fit.js';
import type { Point } from '../../points/points.js';
import { usePoints } from '../../points/use-points.js';
import type { Settings } from '../../state/settings.js';
import { short } from '../../ui/format.js';
import { lazy } from '../../ui/lazy.js';
import { useJob, type Job } from '../../workers/use-job.js';

const Box = lazy(async () => (await import('./charts.js')).Box);
const Objective = lazy(async () => (await import('./charts.js')).Objective);

const STEP_MS = 500;

interface Run extends Selection {
  readonly points: readonly Point[];
  readonly job: Job<SmoState>;
  readonly step: number;
  readonly setStep: (step: number) => void;
  readonly C: number;
}

/** The solver's state after a chosen number of steps. */
export function useSmo(settings: Settings): Run {
  const points = usePoints(settings);
  const [step, setStep] = useState(1);
  const scene = sceneOf(settings);
  const input = useMemo(() => ({ settings, points, step }), [scene, points, step]);
  const job = useJob('smoStep', input, { scene });
  return { points, job, step, setStep, C: settings.C, ...useSelection(points) };
}

export function SmoPanel({ run: { job, step, setStep, C } }: { run: Run }): VNode | null {
  const [playing, setPlaying] = useState(false);
  const state = job.value;
  const done = !state || step >= state.total;
  useEffect(() => {
    if (done) setPlaying(false);
    if (done || !playing) return;
    const timer = setTimeout(() => setStep(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, step, done]);
  if (!state) return null;

  const { objectives, total, gap, update } = state;
  function pauseAt(next: number): void {
    setPlaying(false);
    setStep(next);
  }
  return (
    <>
      <div class="row">
        <button class="primary" disabled={done} onClick={() => setPlaying(!playing)}>
          {playing ? 'Pause' : 'Play'}
        </button>
        <button disabled={done} onClick={() => pauseAt(step + 1)}>
          Step
        </button>
        <button disabled={step === 1} onClick={() => pauseAt(1)}>
          Restart
        </button>
        <span class="hint" role="status">
          Step {objectives.length - 1} of {total} · KKT gap {short(gap, 2)}
        </span>
      </div>
      <div class="pair">
        <Box update={update} C={C} />
        <Objective values={objectives} last={total} />
      </div>
      <ul class="legend">
        <li>○ Before</li>
        <li>✕ Best on the line</li>
        <li>
          <i class="spot" /> After clipping
        </li>
      </ul>
    </>
  );
}

import { useMemo, useState } from 'preact/hooks';
import type { Fit } from '../compute/fit.js';
import type { Point } from '../points/points.js';
import { usePoints } from '../points/use-points.js';
import type { Settings } from '../state/settings.js';
import { useJob, type Job } from '../workers/use-job.js';
import type { Selection } from './use-editing.js';

/** The settings that change the model, but for the edits, as a key. */
export const sceneOf = (settings: Settings): string =>
  JSON.stringify({ ...settings, edits: undefined, code: undefined, slacks: undefined });

export function useSelection(points: readonly Point[]): Selection {
  const [id, select] = useState<number | undefined>(undefined);
  return { selected: points.find((point) => point.id === id), select };
}

export interface Live extends Selection {
  readonly points: readonly Point[];
  readonly job: Job<Fit>;
}

/** A kernel function that the visitor has asked to run. Each request is a new object. */
export interface Approved {
  readonly code: string;
}

export const CODE_LIMIT = {
  ms: 5000,
  error: 'Your kernel was stopped after 5 seconds. Does it have an endless loop?',
};

/** The points and their model. `custom` replaces the kernel, and null trains nothing. */
export function useFit(settings: Settings, custom?: Approved | null): Live {
  const points = usePoints(settings);
  const scene = sceneOf(settings) + custom?.code;
  const input = useMemo(
    () => (custom === null ? undefined : { settings, points, custom: custom?.code }),
    [scene, points, custom],
  );
  const job = useJob('fit', input, { scene, limit: custom ? CODE_LIMIT : undefined });
  return { points, job, ...useSelection(points) };
}

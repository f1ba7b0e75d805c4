import { useMemo } from 'preact/hooks';
import { RANGES, type Settings } from '../state/settings.js';
import { generate } from './generate.js';
import { applyEdits, type Point } from './points.js';

const HELD_OUT_SIZE = 500;

/** The training points with the visitor's edits, and fresh points from the same source. */
export function usePoints(settings: Settings): { points: Point[]; heldOut: Point[] } {
  const { dataset, size, noise, seed, edits } = settings;
  const generated = useMemo(() => generate(settings), [dataset, size, noise, seed]);
  const points = useMemo(() => applyEdits(generated, edits), [generated, edits]);
  const heldOut = useMemo(() => {
    const fresh = { dataset, noise, size: HELD_OUT_SIZE, seed: seed + RANGES.seed.max };
    return applyEdits(generate(fresh), {});
  }, [dataset, noise, seed]);
  return { points, heldOut };
}

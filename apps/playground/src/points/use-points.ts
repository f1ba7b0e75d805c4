import { useMemo } from 'preact/hooks';
import type { Settings } from '../state/settings.js';
import { generate } from './generate.js';
import { applyEdits, type Point } from './points.js';

/** The generated points, with the visitor's edits. */
export function usePoints(settings: Settings): Point[] {
  const { dataset, size, noise, seed, edits } = settings;
  const generated = useMemo(() => generate(settings), [dataset, size, noise, seed]);
  return useMemo(() => applyEdits(generated, edits), [generated, edits]);
}

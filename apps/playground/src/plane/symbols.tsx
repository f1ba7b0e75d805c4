import type { KktCase } from '@svm/model';
import { symbol, symbolCircle, symbolSquare, symbolTriangle } from 'd3-shape';
import type { VNode } from 'preact';
import { usePalette } from '../ui/theme.js';

const SHAPES = [symbolCircle, symbolTriangle, symbolSquare];

/** The SVG path of a class's shape, with the area of a circle of this radius. */
export const symbolPath = (label: number, radius: number): string =>
  symbol(SHAPES[label], Math.PI * radius ** 2)()!;

/** A point as the plot draws it. Without a label it is grey. */
export function Glyph({ label, role }: { label?: number; role?: KktCase }): VNode {
  const { classes, ink, paper } = usePalette();
  const colour = label === undefined ? '#8793a5' : classes[label];
  return (
    <svg viewBox="-8 -8 16 16" width={16} height={16} aria-hidden="true">
      <path
        d={symbolPath(label ?? 0, 5)}
        fill={role === 'bound' ? paper : colour}
        stroke={role === 'free' ? ink : colour}
        stroke-width={role ? 2 : 0}
      />
    </svg>
  );
}

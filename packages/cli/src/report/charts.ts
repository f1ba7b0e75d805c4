import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { figure } from '../terminal/format.js';
import { Html } from './html.js';

/** Okabe and Ito's colours, which stay apart under colour blindness. */
export const PALETTE = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#555555',
];
const SYMBOLS = ['circle', 'triangle', 'square', 'diamond', 'cross', 'star'] as const;
export const GLYPHS = ['●', '▲', '■', '◆', '✚', '★'];

function draw(options: Plot.PlotOptions): Html {
  const { document } = parseHTML('<html></html>');
  const style = { fontSize: '12px', fontFamily: 'inherit' };
  const margins = { marginLeft: 56, marginBottom: 44, marginTop: 28 };
  return new Html(
    Plot.plot({ document, width: 480, height: 400, style, ...margins, ...options }).outerHTML,
  );
}

const shortened = (text: string): string => (text.length > 28 ? `${text.slice(0, 27)}…` : text);
const roomFor = (texts: readonly string[]): number =>
  20 + 7 * Math.max(...texts.map((text) => shortened(text).length));

export type Point = readonly [x: number, y: number];

export function rocChart(curves: readonly (readonly Point[])[]): Html {
  return draw({
    x: { label: 'false positive rate', domain: [0, 1], grid: true },
    y: { label: 'true positive rate', domain: [0, 1], grid: true },
    marks: [
      Plot.line(
        [
          [0, 0],
          [1, 1],
        ],
        { stroke: '#999', strokeDasharray: '4' },
      ),
      ...curves.map((curve, at) =>
        Plot.line(curve, { stroke: PALETTE[at % PALETTE.length], strokeWidth: 2 }),
      ),
    ],
  });
}

export function residualChart(points: readonly Point[]): Html {
  return draw({
    x: { label: 'predicted', grid: true, ticks: 6 },
    y: { label: 'true − predicted', grid: true },
    marginLeft: 70,
    marks: [Plot.dot(points, { r: 2.5, fill: PALETTE[0], fillOpacity: 0.4 }), Plot.ruleY([0])],
  });
}

/** One score for each pair of values that a search tried. */
export function heatMap(
  cells: readonly { x: number; y: number; score: number }[],
  [xName, yName]: readonly [string, string | undefined],
): Html {
  const scores = cells.map(({ score }) => score).sort((a, b) => a - b);
  const best = scores[scores.length - 1];
  // A few hopeless settings would otherwise take up the whole colour scale.
  const low = Math.min(scores[Math.floor(scores.length / 5)], best - 0.03);
  const [columns, rows] = (['x', 'y'] as const).map(
    (axis) => new Set(cells.map((cell) => cell[axis])).size,
  );
  const tickFormat = (value: number): string => figure(Number(value.toPrecision(2)));
  const place = { x: 'x', y: 'y' };
  return draw({
    width: Math.max(480, 90 + 44 * columns),
    height: 80 + Math.max(32, Math.min(60, 320 / rows)) * rows,
    marginLeft: 72,
    x: { label: xName, type: 'band', tickFormat },
    y: yName
      ? { label: yName, type: 'band', reverse: true, tickFormat }
      : { type: 'band', axis: null },
    color: { type: 'linear', range: ['#f1f6fa', PALETTE[0]], domain: [low, best], clamp: true },
    marks: [
      Plot.cell(cells, { ...place, fill: 'score' }),
      Plot.cell(
        cells.filter(({ score }) => score === best),
        { ...place, stroke: PALETTE[1], strokeWidth: 3 },
      ),
      Plot.text(cells, {
        ...place,
        fontSize: 11,
        text: ({ score }: { score: number }) => score.toFixed(3),
        fill: ({ score }: { score: number }) =>
          score > low + 0.7 * (best - low) ? 'white' : 'black',
      }),
    ],
  });
}

export function weightChart(weights: readonly { name: string; weight: number }[]): Html {
  const names = weights.map(({ name }) => name);
  return draw({
    height: 70 + 20 * weights.length,
    marginTop: 8,
    marginLeft: roomFor(names),
    x: { label: 'weight', grid: true, ticks: 5 },
    y: { label: null, type: 'band', tickFormat: (at: number) => shortened(names[at]) },
    marks: [
      Plot.barX(weights, {
        x: 'weight',
        y: (_, at) => at,
        fill: ({ weight }: { weight: number }) => PALETTE[weight > 0 ? 1 : 0],
      }),
      Plot.ruleX([0]),
    ],
  });
}

/** A model's answers over a plane, sampled on a square grid from the bottom left. */
export interface Plane {
  readonly names: readonly [string, string];
  readonly box: { x1: number; x2: number; y1: number; y2: number };
  readonly size: number;
  /** For each class, a field that is positive where the class wins. */
  readonly fields: readonly (readonly number[])[];
  readonly points: readonly { x: number; y: number; code: number }[];
}

export function boundaryChart({ names, box, size, fields, points }: Plane): Html {
  const colour = (code: number): string => PALETTE[code % PALETTE.length];
  const grid = { ...box, width: size, height: size, thresholds: [0] };
  return draw({
    x: { label: shortened(names[0]), domain: [box.x1, box.x2], ticks: 6 },
    y: { label: shortened(names[1]), domain: [box.y1, box.y2] },
    symbol: { type: 'identity' },
    marks: [
      ...fields.map((field, code) =>
        Plot.contour(field, {
          ...grid,
          value: Plot.identity,
          fill: colour(code),
          fillOpacity: 0.16,
          stroke: '#555',
          strokeWidth: 0.7,
        }),
      ),
      Plot.dot(points, {
        x: 'x',
        y: 'y',
        r: 2.8,
        fill: ({ code }: { code: number }) => colour(code),
        symbol: ({ code }: { code: number }) => SYMBOLS[code % SYMBOLS.length],
      }),
    ],
  });
}

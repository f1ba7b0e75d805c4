import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import type { Picture } from '../../compute/picture.js';
import type { Update } from '../../compute/smo-step.js';
import type { Point } from '../../points/points.js';
import { Chart } from '../../ui/chart.js';
import { usePalette } from '../../ui/theme.js';

export function Weights({
  points,
  picture,
}: {
  points: readonly Point[];
  picture?: Picture;
}): VNode {
  const { classes } = usePalette();
  const bars = Plot.barY(points, {
    x: 'id',
    y: ({ id, label }: Point) => (label ? 1 : -1) * (picture?.marks.get(id)?.alpha ?? 0),
    fill: ({ label }: Point) => classes[label],
  });
  const axes = { x: { axis: null }, y: { label: 'α·y of each point', ticks: 4 } };
  const options = { ...axes, height: 140, marginBottom: 10, marks: [bars, Plot.ruleY([0])] };
  return <Chart label="The signed weight of each point" options={options} />;
}

export function Lifted({ points }: { points: readonly Point[] }): VNode {
  const { classes } = usePalette();
  const dots = Plot.dot(points, {
    x: ({ x }: Point) => x * x,
    y: ({ y }: Point) => y * y,
    fill: ({ label }: Point) => classes[label],
    symbol: ({ label }: Point) => (label ? 'triangle' : 'circle'),
  });
  const options = { x: { label: 'x₁²' }, y: { label: 'x₂²' }, grid: true, marks: [dots] };
  return <Chart label="The points with their coordinates squared" options={options} />;
}

export function Objective({ values, last }: { values: readonly number[]; last: number }): VNode {
  const { classes } = usePalette();
  const steps = values.map((value, step) => [step, value]);
  const marks = [
    Plot.line(steps, { stroke: classes[0], strokeWidth: 2 }),
    Plot.dot(steps.slice(-1), { fill: classes[0], r: 4 }),
  ];
  const x = { label: 'Step', domain: [0, last], ticks: 4 };
  const y = { label: 'Dual objective', grid: true, nice: true, ticks: 4 };
  return <Chart label="The dual objective at each step" options={{ x, y, height: 210, marks }} />;
}

/** The pair's box, the line that they may move along, and the optimum before and after clipping. */
export function Box({ update, C }: { update: Update; C: number }): VNode {
  const { classes, paper } = usePalette();
  const { before, segment, unclipped, clipped } = update;
  const finite = [...unclipped, 0, C].filter(Number.isFinite);
  const domain = [Math.min(...finite) - 0.1 * C, Math.max(...finite) + 0.1 * C];
  const marks = [
    Plot.rect([0], {
      x1: 0,
      y1: 0,
      x2: C,
      y2: C,
      fill: 'currentColor',
      fillOpacity: 0.08,
      stroke: 'currentColor',
      strokeOpacity: 0.3,
    }),
    Plot.line([clipped, unclipped], { strokeDasharray: '3 3' }),
    Plot.line(segment, { strokeWidth: 1.5 }),
    Plot.dot([before], { r: 5, fill: paper, stroke: 'currentColor' }),
    Plot.dot([clipped], { r: 6, fill: classes[1] }),
    Plot.dot([unclipped], { r: 5, symbol: 'times', stroke: 'currentColor' }),
  ];
  const axis = { domain, ticks: [0, C], tickFormat: (value: number) => (value ? 'C' : '0') };
  const options = {
    x: { ...axis, label: 'αᵢ' },
    y: { ...axis, label: 'αⱼ' },
    marginLeft: 28,
    height: undefined,
    aspectRatio: 1,
    marks,
  };
  return <Chart label="The pair’s box and constraint line" options={options} />;
}

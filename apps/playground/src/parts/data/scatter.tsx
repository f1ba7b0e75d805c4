import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { View } from '../../compute/file-view.js';
import type { Task } from '../../state/settings.js';
import { Chart } from '../../ui/chart.js';
import { Select } from '../../ui/controls.js';
import { count } from '../../ui/format.js';
import { usePalette } from '../../ui/theme.js';

const MORE_COLOURS = ['#cc79a7', '#8793a5', '#d55e00', '#b8a800'];
const SHAPES = ['circle', 'triangle', 'square', 'cross', 'diamond', 'star', 'wye'];

/** The rows on two axes of the visitor's choice. */
export function Scatter({ view, task }: { view: View; task: Task }): VNode {
  const { axes, labels, wrong } = view;
  const { classes } = usePalette();
  const [x, setX] = useState('0');
  const [y, setY] = useState(String(Math.min(1, axes.length - 1)));
  const names = Object.fromEntries(axes.map(({ name }, at) => [String(at), name]));
  const [across, up] = [axes[+x], axes[+y]];
  const rows = across.values.map((value, row) => [value, up.values[row]]);
  const isRegression = task === 'regression';
  const options: Plot.PlotOptions = {
    height: 360,
    marginLeft: 56,
    inset: 10,
    grid: true,
    x: { label: across.name, ticks: 6 },
    y: { label: up.name },
    color: { range: [...classes, ...MORE_COLOURS] },
    symbol: { legend: !isRegression, range: SHAPES },
    marks: [
      Plot.dot(
        rows,
        isRegression ? { fill: classes[0], fillOpacity: 0.6 } : { fill: labels, symbol: labels },
      ),
      Plot.dot(
        wrong.map((row) => rows[row]),
        { r: 7, stroke: 'currentColor', strokeWidth: 1 },
      ),
    ],
  };
  return (
    <>
      <div class="fields">
        <Select label="Across" options={names} value={x} onChange={setX} />
        <Select label="Up" options={names} value={y} onChange={setY} />
      </div>
      <Chart label={`${up.name} against ${across.name}`} options={options} />
      <p class="hint">
        {count(rows.length)} rows are shown.{' '}
        {task === 'classes' && 'A ring marks one that was misclassified when held out.'}
        {isRegression && 'Each prediction comes from a model that did not train on that row.'}
      </p>
    </>
  );
}

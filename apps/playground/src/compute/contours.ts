import {
  expansion,
  selectRows,
  toData,
  toMatrix,
  type Kernel,
  type MatrixLike,
} from '@svm/kernels';
import { drain } from '@svm/kernels/runtime';
import type { Machine } from '@svm/model';
import { contours } from 'd3-contour';
import { CLASS_NAMES, EXTENT } from '../points/points.js';
import type { Line, Picture } from './picture.js';

/** A decision function over the training rows X. */
interface Decision {
  readonly kernel: Kernel;
  readonly X: number[][];
  readonly machines: readonly Machine[];
}

type Shapes = Omit<Picture, 'marks'>;

/** The grid reaches past the plot, so that the contours close out of sight. */
const GRID = { side: 56, reach: 1.055 * EXTENT };
const CURVE_SAMPLES = 240;
const LEVELS = [0, 0.5, 1, 1.5];
/** Far finer than a pixel, and coarse enough for the library's quick arithmetic. */
const ACCURACY = 5e-3;

/** Each machine's values on the queries. */
function evaluate({ kernel, X, machines }: Decision, queries: MatrixLike): Float64Array[] {
  const used = [...new Set(machines.flatMap(({ support }) => Array.from(support)))];
  const position = new Map(used.map((row, at) => [row, at]));
  const sums = machines.map(({ support, coef }) => ({
    terms: support.map((row) => position.get(row)!),
    coef,
  }));
  const data = toData(kernel, queries);
  const vectors = selectRows(toData(kernel, X), used);
  const values = drain(expansion(kernel, vectors, sums, { accuracy: ACCURACY }).evaluate(data));
  return machines.map(({ bias }, machine) => {
    const field = new Float64Array(data.rows);
    for (let row = 0; row < field.length; row++)
      field[row] = values[row * sums.length + machine] + bias;
    return field;
  });
}

const fromGrid = (at: number): number => GRID.reach * ((2 * at) / GRID.side - 1);

const CELL_CENTRES = toMatrix(
  Array.from({ length: GRID.side ** 2 }, (_, cell) =>
    [cell % GRID.side, Math.floor(cell / GRID.side)].map((at) => fromGrid(at + 0.5)),
  ),
);

function ringsAbove(field: Float64Array, level: number): Line[] {
  const { coordinates } = contours()
    .size([GRID.side, GRID.side])
    .contour(field as unknown as number[], level);
  return coordinates.flat().map((ring) => {
    const line = new Float32Array(2 * ring.length);
    ring.forEach(([x, y], at) => {
      line[2 * at] = fromGrid(x);
      line[2 * at + 1] = fromGrid(y);
    });
    return line;
  });
}

/** A class's field is its worst result against any other, so it is positive where it beats them all. */
export function classShapes(decision: Decision): Shapes {
  const fields = new Map<number, Float64Array>();
  evaluate(decision, CELL_CENTRES).forEach((values, machine) =>
    decision.machines[machine].classes!.forEach((name, isPositive) => {
      const label = CLASS_NAMES.indexOf(name as string);
      const worst = fields.get(label) ?? new Float64Array(values.length).fill(Infinity);
      const sign = isPositive ? 1 : -1;
      for (let at = 0; at < values.length; at++) worst[at] = Math.min(worst[at], sign * values[at]);
      fields.set(label, worst);
    }),
  );
  const bands = [...fields].flatMap(([label, field]) =>
    LEVELS.map((level) => ({ label, level, rings: ringsAbove(field, level) })),
  );
  const linesAt = (level: number): Line[] =>
    bands.flatMap((band) => (band.level === level ? band.rings : []));
  return { bands, boundaries: linesAt(0), margins: linesAt(1) };
}

export function noveltyShapes(decision: Decision): Shapes {
  const [field] = evaluate(decision, CELL_CENTRES);
  const peak = field.reduce((most, value) => Math.max(most, value), 0);
  const bands = [0, 0.25, 0.5, 0.75].map((level) => ({
    label: 0,
    level,
    rings: ringsAbove(field, level * peak),
  }));
  return { bands, boundaries: bands[0].rings, margins: [] };
}

/** The predicted curve, and the tube around it. */
export function curveShapes(decision: Decision): Shapes {
  const { epsilon = 0 } = decision.machines[0];
  const X = Array.from({ length: CURVE_SAMPLES + 1 }, (_, at) => [
    EXTENT * ((2 * at) / CURVE_SAMPLES - 1),
  ]);
  const [heights] = evaluate(decision, X);
  const [below, curve, above] = [-epsilon, 0, epsilon].map((shift) =>
    X.map(([x], at) => [x, heights[at] + shift]),
  );
  const tube = { label: 0, level: 0, rings: [[...below, ...above.toReversed()].flat()] };
  return { bands: [tube], boundaries: [curve.flat()], margins: [below.flat(), above.flat()] };
}

// The rows of one Gram matrix, and the folds that are solved on it.
import { range, selectRows, toSparse, type Data, type Matrix } from '@svm/kernels';
import type { Estimator } from '../../estimator/estimator.js';
import { standardize } from '../../fit/standardize.js';
import type { Targets } from '../../problem/targets.js';
import type { Study } from '../study.js';
import { sidesOfSplit, type Split } from './split.js';

/** A split in a scene's row numbers. */
export interface Placed {
  readonly split: Split;
  /** Only the split's training rows have weight. Made on demand, as there may be a fold for every row. */
  targets(): Targets;
  readonly test: Int32Array;
}

export interface Scene {
  readonly data: Data<unknown>;
  readonly folds: readonly Placed[];
}

/** One scene for all the splits, which holds each row that any of them uses. */
export function commonScene(study: Study, splits: readonly Split[], data: Data<unknown>): Scene {
  const place = new Int32Array(data.rows);
  for (const rows of splits.flatMap(({ train, test }) => [train, test])) {
    for (let at = 0; at < rows.length; at++) place[rows[at]] = 1;
  }
  const used = range(data.rows).filter((row) => place[row]);
  used.forEach((row, at) => (place[row] = at));
  const moved = (rows: Int32Array): Int32Array => rows.map((row) => place[row]);
  return {
    data: used.length === data.rows ? data : selectRows(data, used),
    folds: splits.map((split) => ({
      split,
      targets: () => targetsAt(study, split, moved(split.train), used.length),
      test: moved(split.test),
    })),
  };
}

/** A scene for one split whose rows are prepared or standardised for it alone. */
export function ownScene(study: Study, split: Split, { type, options }: Estimator<unknown>): Scene {
  const { kernel } = options;
  const scene = study.prepare
    ? preparedScene(study, split, sidesOfSplit(study, split, kernel))
    : commonScene(study, [split], study.dataFor(kernel));
  if (!options.standardize) return scene;
  const { data } = standardize(type, kernel, scene.data, scene.folds[0].targets().sampleWeight);
  return { ...scene, data };
}

function preparedScene(
  study: Study,
  split: Split,
  { train, test }: Record<'train' | 'test', Data<unknown>>,
): Scene {
  const rows = train.rows + test.rows;
  const targets = (): Targets => targetsAt(study, split, range(train.rows), rows);
  const data: Data<unknown> =
    train.kind === 'items' && test.kind === 'items'
      ? { kind: 'items', items: [...train.items, ...test.items], rows }
      : stack(train as Matrix, test as Matrix);
  return { data, folds: [{ split, targets, test: range(test.rows, train.rows) }] };
}

/** The targets of a split whose training rows lie at `places` among `rows` rows. */
function targetsAt(study: Study, split: Split, places: Int32Array, rows: number): Targets {
  const { train, classes } = split;
  const whole = study.targets;
  const codes = classes && whole.classes!.map((label) => classes.indexOf(label));
  const [y, sampleWeight] = [new Float64Array(rows), new Float64Array(rows)];
  for (let at = 0; at < train.length; at++) {
    y[places[at]] = codes ? codes[whole.y[train[at]]] : whole.y[train[at]];
    sampleWeight[places[at]] = whole.sampleWeight[train[at]];
  }
  return { classes, y, sampleWeight };
}

function stack(top: Matrix, bottom: Matrix): Matrix {
  const rows = top.rows + bottom.rows;
  const isSingle = [top, bottom].every(({ values }) => values.BYTES_PER_ELEMENT === 4);
  const Values = isSingle ? Float32Array : Float64Array;
  if (top.kind === 'dense' && bottom.kind === 'dense') {
    return { ...top, rows, values: joined(Values, top.values, bottom.values) };
  }
  const [upper, lower] = [toSparse(top), toSparse(bottom)];
  const ends = lower.indptr.subarray(1).map((end) => end + upper.values.length);
  return {
    ...upper,
    rows,
    cols: Math.max(top.cols, bottom.cols),
    values: joined(Values, upper.values, lower.values),
    indices: joined(Int32Array, upper.indices, lower.indices),
    indptr: joined(Int32Array, upper.indptr, ends),
  };
}

/** One array after another. */
export function joined<
  Type extends new (length: number) => Float32Array | Float64Array | Int32Array,
>(Values: Type, first: ArrayLike<number>, second: ArrayLike<number>): InstanceType<Type> {
  const both = new Values(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both as InstanceType<Type>;
}

import { checkKernel, isMatrix, range, selectRows, toMatrix } from '@svm/kernels';
import type { Data, Kernel, Matrix, Vector } from '@svm/kernels';
import { drain } from '@svm/kernels/runtime';
import type { ModelType, Multiclass } from '../problem/kinds.js';
import type { Label } from '../problem/labels.js';
import { checkState, expect } from './check-state.js';
import { createModel, stateOf, type Model } from './model.js';
import type { Calibration } from './probability.js';
import type { ModelState } from './state.js';
import { ownVectors } from './vectors.js';
import { isLinear, weightVectors } from './weights.js';

/** What a model predicts with, for importers and exporters. */
export interface ModelParts<Item = Vector> {
  readonly type: ModelType;
  /** With its gamma given. */
  readonly kernel: Kernel<Item>;
  /** Already scaled, and shared by the machines. `toParts` gives a linear model's weight vectors. */
  readonly vectors: Data<Item>;
  /** Sorted. Classifiers only. */
  readonly classes?: readonly Label[];
  /** Default: `'ovo'`. */
  readonly multiclass?: Multiclass;
  /** One for each pair of classes (0, 1), (0, 2), …, positive for the second; or one for each class. */
  readonly machines: readonly {
    /** Ignored: a machine's place says which classes it has. */
    readonly classes?: readonly [negative: Label | null, positive: Label];
    /** Positions in `vectors`. */
    readonly support: Vector;
    readonly coef: Vector;
    readonly bias: number;
    readonly calibration?: Calibration;
  }[];
  /**
   * The classes in LIBSVM's order. With it `predict` is the vote even in a calibrated model, a tie
   * goes to the earliest class, and a decision value of exactly 0 to the later of its two.
   */
  readonly tieOrder?: readonly Label[];
  /** A row enters the kernel as (x − mean) / scale. Default: as it is. */
  readonly scaling?: { readonly mean: Vector; readonly scale: Vector };
}

/** A model from checked copies of its parts. It predicts in float64. */
export function fromParts<Item = Vector>(parts: ModelParts<Item>): Model<Item> {
  const { type, kernel, classes, tieOrder, scaling } = parts;
  checkKernel(kernel);
  const vectors = isMatrix(parts.vectors) ? toMatrix(parts.vectors, 'vectors') : parts.vectors;
  const machines = parts.machines.map(({ support, coef, bias, calibration }, at) => ({
    support: Int32Array.from(support, (place) => {
      expect(place === (place | 0), `machine ${at} names vector ${place}`);
      return place;
    }),
    coef: Float64Array.from(coef),
    bias: bias + 0,
    calibration: calibration && { slope: calibration.slope, intercept: calibration.intercept + 0 },
  }));
  const state: ModelState<Item> = {
    ...{ type, kernel, vectors, machines, params: {}, accuracy: 0 },
    classes: classes && [...classes],
    multiclass: classes && (classes.length > 2 ? (parts.multiclass ?? 'ovo') : 'ovo'),
    tieOrder: tieOrder && [...tieOrder],
    scaling: scaling && {
      mean: Float64Array.from(scaling.mean),
      scale: Float64Array.from(scaling.scale),
    },
    report: { warnings: [], supportVectors: vectors.rows },
  };
  checkState(state);
  const owned = isLinear(kernel)
    ? drain(weightVectors(vectors as Matrix, machines))
    : { vectors: ownVectors(selectRows(vectors, range(vectors.rows))) };
  return createModel({ ...state, ...owned });
}

/** The parts of a model. They are its own arrays, so leave them unchanged. */
export function toParts<Item>(model: Model<Item>): ModelParts<Item> {
  const { type, kernel, vectors, classes, multiclass, tieOrder, scaling, machines } = stateOf(
    model,
    'model',
  );
  return {
    ...{ type, kernel, vectors, classes, multiclass, tieOrder, scaling },
    machines: machines.map(({ support, coef, bias, calibration }, at) => ({
      ...{ classes: model.machines[at].classes, support, coef, bias, calibration },
    })),
  };
}

import { isMatrix, refuseUnknown } from '@svm/kernels';
import type { Kernel, Rows, Vector } from '@svm/kernels';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import type { ModelType, Multiclass } from '../problem/kinds.js';
import type { Label } from '../problem/labels.js';
import type { Hyperparameters } from '../reductions/reduction.js';
import { saveState, type SavedModel } from '../saving/save.js';
import { decider } from './decide.js';
import { diagnose, type Diagnosis } from './diagnose.js';
import { evaluator, toQueries, type IsClear, type Prepare } from './evaluator.js';
import { describeMachines, type Machine } from './machines.js';
import type { Scaling } from './scaling.js';
import { defaultScore } from './score.js';
import type { ModelState, Report } from './state.js';

/** A fitted model. It owns plain arrays only, so there is nothing to free. */
export interface Model<Item = Vector, Output extends Label = Label> {
  readonly type: ModelType;
  /** With its gamma filled in. */
  readonly kernel: Kernel<Item>;
  /** C, nu and epsilon, as far as the type has them, with their defaults filled in. */
  readonly params: Readonly<Hyperparameters & Record<string, number | undefined>>;
  /** The width of a training row. Absent for the items of a custom kernel. */
  readonly features?: number;
  /** Sorted. Classifiers only. */
  readonly classes?: readonly Output[];
  readonly multiclass?: Multiclass;
  /** Whether it has `predictProba`. */
  readonly calibrated: boolean;
  /** Present when rows are standardised before they enter the kernel. */
  readonly scaling?: Scaling;
  readonly machines: readonly Machine<Output>[];
  readonly report: Report;
  /** A label, a regression's value, or for one-class 1 (inlier) or −1 (outlier), for each row. */
  predict(X: Rows<Item>): Output[];
  predictOne(row: Item): Output;
  /** The same as `predict`, with the event loop left running. */
  predictAsync(X: Rows<Item>, options?: { readonly signal?: AbortSignal }): Promise<Output[]>;
  /** f(x) for each row, or with three or more classes a score for each class, in `classes` order. */
  decisionFunction(X: Rows<Item>): number[] | number[][];
  /** A probability for each class, in `classes` order. Needs `probability: true`. */
  predictProba(X: Rows<Item>): number[][];
  /** Accuracy, or R² for a regressor. For one-class, `y` holds 1 and −1. */
  score(X: Rows<Item>, y: ArrayLike<Label>): number;
  /** Each training row's α, slack, margins and KKT case, for each machine. One-class takes no `y`. */
  diagnose(X: Rows<Item>, y?: ArrayLike<Label>): Diagnosis[];
  /** What `JSON.stringify` saves and `loadModel` opens. */
  toJSON(): SavedModel;
}

/** A fitted classifier. */
export interface Classifier<Item = Vector, L extends Label = Label> extends Model<Item, L> {
  readonly classes: readonly L[];
}

/** In the global registry, so that a model from another copy of this package is understood. */
const STATE = Symbol.for('svm.model.state.1');

/** What a model is made of. `name` is for the error when it is not one. */
export function stateOf<Item>(model: Model<Item>, name: string): ModelState<Item> {
  const state = (model as { [STATE]?: ModelState<Item> } | null)?.[STATE];
  if (!state) throw new TypeError(`${name} must be a model, from fit() or loadModel()`);
  return state;
}

/** Gives a state its methods. */
export function createModel<Item>(state: ModelState<Item>, threads?: number): Model<Item> {
  return modelOn(state, (each) => evaluator(each, threads));
}

/** A model whose decision values come from the evaluators that `prepare` makes. */
export function modelOn<Item>(state: ModelState<Item>, prepare: Prepare): Model<Item> {
  const { type, kernel, vectors, classes, multiclass, scaling } = state;
  const calibrated = state.machines[0].calibration !== undefined;
  const evaluate = prepare(state);
  const decide =
    classes &&
    decider({
      classes: classes.length,
      multiclass,
      calibrations: calibrated ? state.machines.map(({ calibration }) => calibration!) : undefined,
      tieOrder: state.tieOrder?.map((label) => classes.indexOf(label)),
    });
  let machines: Machine[] | undefined;

  type Read<Answer> = (values: Float64Array, start: number) => Answer;
  function* answers<Answer>(X: Rows<Item>, read: Read<Answer>, isClear?: IsClear): Steps<Answer[]> {
    const found: Answer[] = [];
    yield* evaluate(
      toQueries(state, X),
      (values, start) => found.push(read(values, start)),
      isClear,
    );
    return found;
  }
  const value: Read<number> = (values, start) => values[start];
  const label: Read<Label> = decide
    ? (values, start) => classes[decide.choose(values, start)]
    : type === 'one-class'
      ? (values, start) => (values[start] > 0 ? 1 : -1)
      : value;
  const labels = (X: Rows<Item>): Steps<Label[]> =>
    answers(X, label, calibrated ? undefined : decide?.isClear);
  const predict = (X: Rows<Item>): Label[] => drain(labels(X));

  const model: Model<Item> = {
    ...{ type, kernel, multiclass, calibrated, scaling },
    params: Object.freeze({ ...state.params }),
    features: 'cols' in vectors ? vectors.cols : undefined,
    classes: classes && [...classes],
    report: state.report,
    get machines() {
      return (machines ??= describeMachines(state, prepare));
    },
    predict,
    predictOne(row) {
      if (!isMatrix(row)) return predict([row])[0];
      if (row.rows !== 1) throw new RangeError(`predictOne() takes one row, not ${row.rows}`);
      return predict(row as unknown as Rows<Item>)[0];
    },
    async predictAsync(X, options = {}) {
      refuseUnknown('predictAsync()', options, ['signal']);
      return drainAsync(labels(X), options.signal);
    },
    decisionFunction: (X) =>
      decide && classes.length > 2
        ? drain(answers(X, (values, start) => Array.from(decide.scores(values, start))))
        : drain(answers(X, value)),
    predictProba(X) {
      if (!decide || !calibrated) {
        throw new TypeError('predictProba() needs a classifier fitted with probability: true');
      }
      return drain(answers(X, (values, start) => Array.from(decide.probabilities(values, start))));
    },
    score: (X, y) => defaultScore(type, y, predict(X)),
    diagnose: (X, y) => diagnose(state, prepare, toQueries(state, X), y),
    toJSON: () => saveState(state),
  };
  return Object.defineProperty(model, STATE, { value: state });
}

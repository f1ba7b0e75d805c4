import type { MachineState, ModelState } from '../fitted/state.js';
import { isLinear } from '../fitted/weights.js';
import type { ModelType } from '../problem/kinds.js';
import { pack } from './arrays.js';
import { defined } from './fields.js';
import { saveKernel, type SavedKernel } from './kernel.js';
import { saveVectors } from './vectors.js';

/** The `format` of a saved model. */
export const FORMAT = 'svm-model';
/** The newest `version` of the format. */
export const VERSION = 1;

/** A model as JSON. docs/model-format.md describes every field. */
export interface SavedModel {
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly type: ModelType;
  readonly kernel: SavedKernel;
  readonly [field: string]: unknown;
}

/** JSON has no infinity, so that is saved as text. */
function withInfinities(fields: object): object {
  return Object.fromEntries(
    Object.entries(defined(fields)).map(([key, value]: [string, unknown]) => [
      key,
      typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
    ]),
  );
}

/** The same fit always gives the same JSON: nothing that depends on the run is saved. */
export function saveState<Item>(state: ModelState<Item>): SavedModel {
  const { type, kernel, vectors, classes, multiclass, tieOrder, scaling, accuracy, report } = state;
  const linear = isLinear(kernel);
  return defined({
    format: FORMAT,
    version: VERSION,
    type,
    kernel: saveKernel(kernel),
    params: withInfinities(state.params),
    classes: classes && [...classes],
    multiclass,
    tieOrder: tieOrder && [...tieOrder],
    accuracy,
    report: withInfinities({ ...report, warnings: [...report.warnings], path: undefined }),
    scaling: scaling && { mean: pack(scaling.mean), scale: pack(scaling.scale) },
    training: linear ? undefined : saveTraining(state),
    machines: state.machines.map((machine) => saveMachine(machine, linear)),
    vectors: saveVectors(vectors, kernel),
  });
}

function saveTraining<Item>({ training, vectors, machines }: ModelState<Item>): object | undefined {
  if (!training) return undefined;
  const vectorRows = new Int32Array(vectors.rows);
  for (const { support, dual } of machines)
    support.forEach((at, j) => (vectorRows[at] = dual!.rows[j]));
  return {
    rows: training.rows,
    vectorRows: pack(vectorRows),
    unweighted: pack(training.unweighted),
  };
}

function saveMachine(machine: MachineState, linear: boolean): object {
  const { support, coef, bias, calibration, normSquared, epsilon, dual } = machine;
  const common = { bias, epsilon, calibration: calibration && { ...calibration } };
  if (linear) return defined(common);
  const bounded = dual && pack(dual.bounded);
  return defined({ ...common, normSquared, support: pack(support), coef: pack(coef), bounded });
}

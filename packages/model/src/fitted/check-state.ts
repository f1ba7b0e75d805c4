import { isMatrix, leaves } from '@svm/kernels';
import { isClassifier, machineCount, MODEL_TYPES } from '../problem/kinds.js';
import { isLabel, show } from '../problem/labels.js';
import type { MachineState, ModelState } from './state.js';

/** Throws the error of a model whose parts do not fit together. */
export function expect(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new RangeError(`the model is damaged: ${fault}`);
}

const allFinite = (values: Float64Array): boolean => values.every((value) => value * 0 === 0);

/** Checks every count and index of a model that came from outside, so that prediction need not. */
export function checkState<Item>(state: ModelState<Item>): void {
  const { type, kernel, vectors, machines, scaling, training } = state;
  expect(MODEL_TYPES.includes(type), `${show(type)} is not a type of model`);
  const suits =
    vectors.kind === 'items'
      ? leaves(kernel).every(({ kind }) => kind === 'custom')
      : (vectors.kind === 'precomputed') === (kernel.kind === 'precomputed');
  expect(suits, `its vectors do not suit the kernel ${show(kernel.name)}`);
  for (const { kind, name, params } of leaves(kernel)) {
    const resolved = kind !== 'builtin' || name === 'linear' || params.gamma !== undefined;
    expect(resolved, `the kernel ${show(name)} has no gamma`);
  }
  if (vectors.kind === 'precomputed') {
    expect(
      vectors.ids.every((id) => id >= 0 && id < vectors.cols),
      'a vector is not a training row',
    );
  }
  if (scaling) {
    const { mean, scale } = scaling;
    const fits = isMatrix(vectors) && mean.length === vectors.cols && scale.length === vectors.cols;
    expect(fits, 'its scaling is not as wide as its vectors');
    expect(allFinite(mean) && allFinite(scale) && !scale.includes(0), 'its scaling is not finite');
  }
  const count = checkClasses(state);
  expect(machines.length === count, `it has ${machines.length} machines, not ${count}`);
  const calibrated = machines[0].calibration !== undefined;
  expect(!calibrated || state.classes, 'only a classifier can be calibrated');
  machines.forEach((machine, at) => {
    expect(!machine.calibration !== calibrated, 'only some of its machines are calibrated');
    checkMachine(machine, `machine ${at}`, vectors.rows, training?.rows ?? 0);
  });
}

/** Returns how many machines the classes call for. */
function checkClasses<Item>({ type, classes, multiclass, tieOrder }: ModelState<Item>): number {
  if (!isClassifier(type)) {
    expect(!classes && !tieOrder, `a model of type ${type} has no classes`);
    return 1;
  }
  expect(classes && classes.length >= 2, 'it has fewer than two classes');
  const sorted = classes.every(
    (label, at) =>
      isLabel(label) &&
      (at === 0 || (typeof label === typeof classes[0] && classes[at - 1] < label)),
  );
  expect(sorted, 'its classes are not distinct, sorted labels of one type');
  expect(multiclass === 'ovo' || multiclass === 'ovr', `multiclass is ${show(multiclass)}`);
  const tied = new Set(tieOrder ?? classes);
  const same =
    (tieOrder ?? classes).length === classes.length && classes.every((label) => tied.has(label));
  expect(same, 'tieOrder does not list its classes');
  return machineCount(classes.length, multiclass);
}

function checkMachine(
  machine: MachineState,
  name: string,
  vectors: number,
  trainingRows: number,
): void {
  const { support, coef, bias, calibration, dual } = machine;
  expect(
    support.length === coef.length,
    `${name} has ${support.length} vectors and ${coef.length} coefficients`,
  );
  expect(
    support.every((at) => at >= 0 && at < vectors),
    `${name} names a vector beyond the ${vectors} there are`,
  );
  const { slope, intercept } = calibration ?? { slope: 0, intercept: 0 };
  expect(
    allFinite(coef) && [bias, slope, intercept].every(Number.isFinite),
    `${name} has a number that is not finite`,
  );
  if (!dual) return;
  expect(
    dual.bounded.length === coef.length,
    `${name} has ${dual.bounded.length} flags for ${coef.length} vectors`,
  );
  const ascending = dual.rows.every(
    (row, at) => row < trainingRows && row > (dual.rows[at - 1] ?? -1),
  );
  expect(ascending, `${name} names training rows out of order or out of range`);
}

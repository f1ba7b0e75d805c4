import { checkKernel, leaves, refuseUnknown, type Kernel, type Vector } from '@svm/kernels';
import type { Status } from '@svm/qp';
import { checkState, expect } from '../fitted/check-state.js';
import { createModel, type Model } from '../fitted/model.js';
import type { MachineState, ModelState, Report } from '../fitted/state.js';
import { isLinear, ownVector } from '../fitted/weights.js';
import type { ModelType, Multiclass } from '../problem/kinds.js';
import type { Label } from '../problem/labels.js';
import { unpack } from './arrays.js';
import { count, defined, finite, list, optional, record, text } from './fields.js';
import { loadKernel } from './kernel.js';
import { FORMAT, VERSION } from './save.js';
import { loadVectors } from './vectors.js';

/** The options of `loadModel`. */
export interface LoadOptions<Item = Vector> {
  /** The custom kernels that the model names. Default: none. */
  readonly kernels?: readonly Kernel<Item>[];
  /** For prediction. Default: every core, up to 16. */
  readonly threads?: number;
}

type Fields = Readonly<Record<string, unknown>>;

/** Opens a saved model, parsed or as JSON text. It checks every count, and never runs code from the file. */
export function loadModel<Item = Vector>(
  json: unknown,
  options: LoadOptions<Item> = {},
): Model<Item> {
  return createModel(loadState(json, options), options.threads);
}

/** Undoes `saveState`. */
export function loadState<Item>(json: unknown, options: LoadOptions<Item>): ModelState<Item> {
  refuseUnknown('loadModel()', options, ['kernels', 'threads']);
  const { kernels = [] } = options;
  if (!Array.isArray(kernels)) throw new TypeError('kernels must be an array of kernels');
  kernels.forEach(checkKernel);
  const fields = checkHeader(typeof json === 'string' ? parse(json) : json);
  const kernel = loadKernel<Item>(fields.kernel, (kernels as Kernel<Item>[]).flatMap(leaves));
  const vectors = loadVectors(fields.vectors, kernel);
  const training = optional(fields.training, 'training', record);
  const vectorRows = training && unpack(training.vectorRows, 'training.vectorRows', 'int32');
  expect(
    !vectorRows || vectorRows.length === vectors.rows,
    'its vectors and their rows differ in number',
  );
  const machines = list(fields.machines, 'machines').map((saved, at) =>
    loadMachine(record(saved, `machine ${at}`), at, { linear: isLinear(kernel), vectorRows }),
  );
  const scaling = optional(fields.scaling, 'scaling', record);
  const accuracy = finite(fields.accuracy, 'accuracy');
  expect(accuracy >= 0, 'accuracy is negative');
  expect(
    !isLinear(kernel) || vectors.rows === machines.length,
    'its machines and weights differ in number',
  );

  const state: ModelState<Item> = {
    ...{ kernel, vectors, machines, accuracy },
    type: fields.type as ModelType,
    params: numbers(record(fields.params, 'params'), ['C', 'nu', 'epsilon']),
    classes: optional(fields.classes, 'classes', list) as Label[] | undefined,
    multiclass: optional(fields.multiclass, 'multiclass', text) as Multiclass | undefined,
    tieOrder: optional(fields.tieOrder, 'tieOrder', list) as Label[] | undefined,
    scaling: scaling && {
      mean: unpack(scaling.mean, 'scaling.mean', 'float64'),
      scale: unpack(scaling.scale, 'scaling.scale', 'float64'),
    },
    training: training && {
      rows: count(training.rows, 'training.rows'),
      unweighted: unpack(training.unweighted, 'training.unweighted', 'int32'),
    },
    report: loadReport(record(fields.report, 'report')),
  };
  checkState(state);
  return state;
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    expect(false, `it is not whole JSON (${(error as Error).message})`);
  }
}

function checkHeader(json: unknown): Fields {
  const fields = (json ?? {}) as Fields;
  if (fields.format === 'svm-table-model') {
    throw new TypeError(
      'this model reads tables: open it with loadTableModel from @svm/model/table',
    );
  }
  if (fields.format !== FORMAT) {
    throw new TypeError(`this is not a saved model: it lacks "format": "${FORMAT}"`);
  }
  const version = count(fields.version, 'version');
  expect(version > 0, 'version is 0');
  if (version > VERSION) {
    throw new RangeError(
      `the model has format version ${version}, and this release reads up to ${VERSION}; update @svm/model`,
    );
  }
  return fields;
}

function loadMachine(
  fields: Fields,
  at: number,
  { linear, vectorRows }: { linear: boolean; vectorRows?: Int32Array },
): MachineState {
  const of = (field: string): string => `${field} of machine ${at}`;
  const calibration = optional(fields.calibration, of('calibration'), record);
  const common = {
    bias: finite(fields.bias, of('bias')),
    epsilon: optional(fields.epsilon, of('epsilon'), finite),
    calibration: calibration && {
      slope: finite(calibration.slope, of('slope')),
      intercept: finite(calibration.intercept, of('intercept')),
    },
  };
  if (linear) return { ...common, ...ownVector(at) };
  const support = unpack(fields.support, of('support'), 'int32');
  const coef = unpack(fields.coef, of('coef'), 'float64');
  const dual = vectorRows && {
    rows: support.map((place) => vectorRows[place]),
    coef,
    bounded: unpack(fields.bounded, of('bounded'), 'uint8'),
  };
  const normSquared = optional(fields.normSquared, of('normSquared'), finite);
  return { ...common, support, coef, dual, normSquared };
}

/** The named fields that are present, in the file's order. One that is not finite is saved as text. */
function numbers(fields: Fields, names: readonly string[]): Record<string, number> {
  return Object.fromEntries(
    Object.entries(fields)
      .filter(([name]) => names.includes(name))
      .map(([name, value]) => [
        name,
        ['Infinity', '-Infinity', 'NaN'].includes(value as string)
          ? Number(value)
          : finite(value, name),
      ]),
  );
}

function loadReport(fields: Fields): Report {
  return defined({
    status: optional(fields.status, 'status', text) as Status | undefined,
    ...numbers(fields, ['iterations', 'primalObjective', 'dualObjective', 'kktGap', 'dualityGap']),
    warnings: list(fields.warnings, 'warnings').map((warning) => text(warning, 'a warning')),
    solver: optional(fields.solver, 'solver', text),
    supportVectors: optional(fields.supportVectors, 'supportVectors', count),
  });
}

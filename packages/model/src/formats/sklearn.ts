import { builtin, csr, linear, type CsrMatrix } from '@svm/kernels';
import { fromParts, type Label, type Model, type ModelParts } from '../index.js';
import { isClassifier, type ModelType } from '../problem/kinds.js';
import { isLibsvmKernel, KERNEL_SETTINGS } from './libsvm/names.js';
import { unpack } from './packed.js';

const SKLEARN_FORMAT = 'svm-sklearn';

const TYPES = new Map<unknown, ModelType>([
  ['SVC', 'svc'],
  ['LinearSVC', 'svc'],
  ['NuSVC', 'nu-svc'],
  ['SVR', 'svr'],
  ['NuSVR', 'nu-svr'],
  ['OneClassSVM', 'one-class'],
]);

type Fields = Readonly<Record<string, unknown>>;

function list<T>(value: unknown, name: string, isEntry: (entry: unknown) => boolean): T[] {
  if (Array.isArray(value) && value.every(isEntry)) return value as T[];
  throw new RangeError(`The scikit-learn model's ${name} is missing or damaged.`);
}

const numbers = (value: unknown, name: string): number[] => list(value, name, Number.isFinite);

/** Opens the parsed JSON of `export_sklearn.py`, as a model that predicts as its source does. */
export function importSklearn(json: unknown): Model {
  const fields = (json ?? {}) as Fields;
  const type = TYPES.get(fields.estimator);
  if (fields.format !== SKLEARN_FORMAT || fields.version !== 1 || !type) {
    throw new RangeError('This is not a model from this version of export_sklearn.py.');
  }
  const { values, indices, indptr, cols } = (fields.vectors ?? {}) as Fields;
  const vectors = csr({
    values: numbers(values, 'vectors'),
    indices: numbers(indices, 'vectors'),
    indptr: numbers(indptr, 'vectors'),
    cols: cols as number,
  });
  const labels = isClassifier(type)
    ? list<Label>(fields.classes, 'classes', (label) => typeof label !== 'object')
    : undefined;
  const intercept = numbers(fields.intercept, 'intercept');
  const scaling = fields.mean
    ? { mean: numbers(fields.mean, 'mean'), scale: numbers(fields.scale, 'scale') }
    : undefined;
  const machines =
    labels && fields.estimator === 'LinearSVC'
      ? linearMachines(labels, intercept)
      : kernelMachines(fields, labels, intercept, vectors);
  return fromParts({ type, vectors, scaling, ...machines });
}

type Machines = Omit<ModelParts, 'type' | 'vectors'>;

/** One weight vector for two classes, and otherwise one for each class against the rest. */
function linearMachines(labels: readonly Label[], intercept: readonly number[]): Machines {
  const order = [...labels.keys()].sort((a, b) => (labels[a] < labels[b] ? -1 : 1));
  const classes = order.map((at) => labels[at]);
  const machine = (row: number, sign = 1): ModelParts['machines'][number] => ({
    support: [row],
    coef: [sign],
    bias: sign * intercept[row],
  });
  return labels.length === 2
    ? { kernel: linear(), classes, machines: [machine(0, order[0] === 0 ? 1 : -1)] }
    : { kernel: linear(), classes, multiclass: 'ovr', machines: order.map((row) => machine(row)) };
}

function kernelMachines(
  fields: Fields,
  labels: readonly Label[] | undefined,
  intercept: readonly number[],
  vectors: CsrMatrix,
): Machines {
  const name = fields.kernel === 'poly' ? 'polynomial' : String(fields.kernel);
  if (!isLibsvmKernel(name)) throw new RangeError(`Unsupported kernel "${name}".`);
  const settings = KERNEL_SETTINGS[name].map((key): [string, number] => [
    key,
    numbers([fields[key]], key)[0],
  ]);
  // With two classes, and only then, scikit-learn publishes LIBSVM's numbers negated.
  const sign = labels?.length === 2 ? -1 : 1;
  const [probA, probB] = [numbers(fields.prob_a, 'prob_a'), numbers(fields.prob_b, 'prob_b')];
  const packed = {
    labels,
    counts: numbers(fields.n_support, 'n_support'),
    coef: list(fields.dual_coef, 'dual_coef', Array.isArray).map((row) =>
      numbers(row, 'dual_coef').map((value) => sign * value),
    ),
    rho: intercept.map((value) => -sign * value),
    ...(probA.length > 0 && { probA, probB }),
  };
  return {
    kernel: builtin(name, Object.fromEntries(settings)),
    ...unpack(packed, vectors),
    tieOrder: fields.break_ties ? undefined : labels,
  };
}

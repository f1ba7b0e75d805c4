import { builtin, csr } from '@svm/kernels';
import { fromParts } from '../../index.js';
import { isClassifier, isRegressor, MODEL_TYPES } from '../../problem/kinds.js';
import { checkClassCount } from '../../training/model-type.js';
import { plainBytes, quote, type FileContents } from '../bytes.js';
import { libsvmModel, type LibsvmModel } from './model.js';
import { unpack } from '../packed.js';
import { isLibsvmKernel, KERNEL_SETTINGS, SVM_TYPES } from './names.js';
import { SparseRows } from './rows.js';
import { Scanner } from './scanner.js';

const NUMBER_FIELDS =
  'degree gamma coef0 nr_class total_sv rho label probA probB prob_density_marks nr_sv'.split(' ');

/** Reads a model file that `svm-train` wrote. It predicts as `svm-predict` does, ties included. */
export function readLibsvmModel(contents: FileContents): LibsvmModel {
  const scanner = new Scanner(plainBytes(contents));
  const { words, numbers } = readHeader(scanner);
  const single = (field: string): number => {
    const values = numbers.get(field);
    if (values?.length !== 1) throw new RangeError(`The model needs one value of ${field}.`);
    return values[0];
  };
  const type = MODEL_TYPES.find((name) => SVM_TYPES[name] === words.get('svm_type'));
  if (!type) throw new RangeError(`Unknown svm_type ${quote(words.get('svm_type') ?? '')}.`);
  const name = words.get('kernel_type') ?? '';
  if (!isLibsvmKernel(name)) throw new RangeError(`Unsupported kernel_type ${quote(name)}.`);
  const settings = KERNEL_SETTINGS[name].map((field): [string, number] => [field, single(field)]);
  const kernel = builtin(name, Object.fromEntries(settings));

  const labels = isClassifier(type) ? (numbers.get('label') ?? []) : undefined;
  const classes = labels?.length ?? 2;
  checkClassCount(classes);
  if (single('nr_class') !== classes) {
    throw new RangeError(
      `nr_class is ${single('nr_class')}, but the model has ${classes} classes.`,
    );
  }
  const coef = Array.from({ length: classes - 1 }, (): number[] => []);
  const rows = new SparseRows(scanner);
  while (scanner.hasLine()) {
    for (const row of coef)
      row.push(
        scanner.hasToken()
          ? scanner.number('the coefficient')
          : scanner.fail('a coefficient is missing'),
      );
    rows.readRow();
    // LIBSVM ends every line, so a last line without an end has lost its tail.
    if (scanner.at === scanner.bytes.length && scanner.bytes[scanner.at - 1] !== 32) {
      scanner.fail('the file is cut short');
    }
  }
  const firstIndex = rows.hasIndexZero ? 0 : 1;
  const vectors = csr(rows.finish(firstIndex));
  if (vectors.rows !== single('total_sv')) {
    throw new RangeError(
      `total_sv is ${single('total_sv')}, but the file has ${vectors.rows} support vectors.`,
    );
  }
  const [rho = [], counts = [], probA, probB] = ['rho', 'nr_sv', 'probA', 'probB'].map((field) =>
    numbers.get(field),
  );
  const machines = unpack({ labels, counts, coef, rho, probA, probB }, vectors);
  return libsvmModel(fromParts({ type, kernel, vectors, ...machines, tieOrder: labels }), {
    firstIndex,
    noiseScale: isRegressor(type) && probA ? single('probA') : undefined,
    densityMarks: numbers.get('prob_density_marks'),
  });
}

function readHeader(scanner: Scanner): {
  words: Map<string, string>;
  numbers: Map<string, number[]>;
} {
  const words = new Map<string, string>();
  const numbers = new Map<string, number[]>();
  while (scanner.hasLine()) {
    const field = scanner.word();
    if (field === 'SV') return { words, numbers };
    if (field === 'svm_type' || field === 'kernel_type')
      words.set(field, scanner.words().join(' '));
    else if (NUMBER_FIELDS.includes(field)) {
      const values: number[] = [];
      while (scanner.hasToken()) values.push(scanner.number(field));
      numbers.set(field, values);
    } else scanner.fail(`${quote(field)} is not a field of a LIBSVM model`);
  }
  return scanner.fail('the model ends before its support vectors');
}

import { isMatrix, toSparse } from '@svm/kernels';
import { toParts, type Model } from '../../index.js';
import { quote } from '../bytes.js';
import type { LibsvmNotes } from './model.js';
import { pack } from '../packed.js';
import { isLibsvmKernel, KERNEL_SETTINGS, SVM_TYPES } from './names.js';
import { writeRange } from './range.js';

/** The text of LIBSVM's files for one model. */
export interface LibsvmFiles {
  readonly model: string;
  /** For `svm-scale -r`, when the model scales its rows. */
  readonly range?: string;
}

/** Throws the error for a part of a model that LIBSVM's files have no place for. */
export function cannotHold(what: string): never {
  throw new RangeError(`LIBSVM's format cannot hold ${what}.`);
}

/** Writes a model for `svm-predict`. What the format cannot hold is refused with a `RangeError`. */
export function writeLibsvmModel(model: Model, notes: LibsvmNotes = {}): LibsvmFiles {
  const { firstIndex = 1, noiseScale, densityMarks } = notes;
  const parts = toParts(model);
  const { type, kernel, classes, scaling } = parts;
  if (kernel.kind !== 'builtin' || !isLibsvmKernel(kernel.name) || !isMatrix(parts.vectors)) {
    cannotHold(`the kernel ${quote(kernel.name)}`);
  }
  if (parts.multiclass === 'ovr' && parts.machines.length > 1) cannotHold('one-vs-rest machines');
  const odd = classes?.find((label) => label !== (Number(label) | 0));
  if (odd !== undefined)
    cannotHold(`the label ${quote(String(odd))}: its labels are whole numbers`);
  if (scaling && firstIndex === 0) cannotHold('the scaling of a feature with index 0');

  const vectors = toSparse(parts.vectors);
  const { labels, counts, coef, rho, probA, probB, rows } = pack(parts);
  const header = {
    svm_type: SVM_TYPES[type],
    kernel_type: kernel.name,
    ...Object.fromEntries(
      KERNEL_SETTINGS[kernel.name].map((field) => [field, kernel.params[field]]),
    ),
    nr_class: labels?.length ?? 2,
    total_sv: rows.length,
    rho,
    label: labels,
    probA: probA ?? noiseScale,
    probB,
    prob_density_marks: densityMarks,
    nr_sv: labels && counts,
  };
  const lines = Object.entries(header)
    .filter(([, value]) => value !== undefined)
    .map(([field, value]) => [field, value].flat().join(' '));
  lines.push('SV');
  const { values, indices, indptr } = vectors;
  rows.forEach((row, position) => {
    const tokens: (number | string)[] = coef.map((coefficients) => coefficients[position]);
    for (let at = indptr[row]; at < indptr[row + 1]; at++) {
      tokens.push(`${indices[at] + firstIndex}:${values[at]}`);
    }
    // An index 0 shows the next reader that the features count from there.
    if (
      firstIndex === 0 &&
      position === 0 &&
      (indptr[row] === indptr[row + 1] || indices[indptr[row]] > 0)
    ) {
      tokens.splice(coef.length, 0, '0:0');
    }
    lines.push(tokens.join(' '));
  });
  return {
    model: `${lines.join('\n')}\n`,
    range: scaling && writeRange(scaling.mean, scaling.scale),
  };
}

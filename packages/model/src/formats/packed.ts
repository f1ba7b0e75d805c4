import type { CsrMatrix } from '@svm/kernels';
import type { Label, ModelParts } from '../index.js';

type Machine = ModelParts['machines'][number];

/**
 * LIBSVM's layout, which scikit-learn keeps. Support vectors are grouped by class, and a vector of
 * class i has one coefficient against each other class j: in row j − 1 if j > i, else in row j. The
 * machine for classes i < j is positive for i, and P(i) = 1 / (1 + exp(A f + B)).
 */
export interface Packed {
  /** In the source's own order. Absent for regression and one-class, which have one row of `coef`. */
  readonly labels?: readonly Label[];
  /** The support vectors of each class. */
  readonly counts: readonly number[];
  readonly coef: readonly (readonly number[])[];
  readonly rho: readonly number[];
  readonly probA?: readonly number[];
  readonly probB?: readonly number[];
}

/** The pairs of classes in LIBSVM's order: (0, 1), (0, 2), …, (1, 2), … */
function classPairs(classes: number): [first: number, second: number][] {
  const pairs: [number, number][] = [];
  for (let first = 0; first < classes; first++) {
    for (let second = first + 1; second < classes; second++) pairs.push([first, second]);
  }
  return pairs;
}

/** The position of the pair of classes `low` < `high` among `classPairs(classes)`. */
const pairPosition = (low: number, high: number, classes: number): number =>
  low * classes - (low * (low + 1)) / 2 + high - low - 1;

/** Throws unless every count agrees with the others. */
function checkCounts({ labels, counts, coef, rho, probA, probB }: Packed, vectors: number): void {
  const classes = labels?.length ?? 2;
  const pairs = (classes * (classes - 1)) / 2;
  const expect = (what: string, found: number, expected: number): void => {
    if (found !== expected)
      throw new RangeError(`The model has ${found} ${what}, not ${expected}.`);
  };
  if (classes < 2) throw new RangeError('The model has fewer than two classes.');
  expect('values of rho', rho.length, pairs);
  expect('rows of coefficients', coef.length, classes - 1);
  for (const row of coef) expect('coefficients in a row', row.length, vectors);
  if (!labels) return;
  expect('distinct labels', new Set(labels).size, classes);
  expect('counts of support vectors', counts.length, classes);
  if (!counts.every((count) => Number.isInteger(count) && count >= 0)) {
    throw new RangeError('The counts of support vectors must be whole numbers.');
  }
  expect(
    'support vectors',
    vectors,
    counts.reduce((sum, count) => sum + count),
  );
  if (probA ?? probB) {
    expect('values of probA', probA?.length ?? 0, pairs);
    expect('values of probB', probB?.length ?? 0, pairs);
  }
}

/** Our machines, over sorted classes, from LIBSVM's. */
export function unpack(
  packed: Packed,
  vectors: CsrMatrix,
): Pick<ModelParts, 'classes' | 'machines'> {
  checkCounts(packed, vectors.rows);
  const { labels, counts, coef, rho, probA, probB } = packed;
  if (!labels)
    return { machines: [{ support: [...coef[0].keys()], coef: coef[0], bias: -rho[0] }] };

  const starts = [0];
  for (const count of counts) starts.push(starts[starts.length - 1] + count);
  const order = [...labels.keys()].sort((a, b) => (labels[a] < labels[b] ? -1 : 1));
  const machines = classPairs(labels.length).map(([low, high]): Machine => {
    const [negative, positive] = [order[low], order[high]];
    const sign = positive < negative ? 1 : -1;
    const [first, second] = sign > 0 ? [positive, negative] : [negative, positive];
    const support: number[] = [];
    const values: number[] = [];
    for (const [own, row] of [
      [first, second - 1],
      [second, first],
    ]) {
      for (let vector = starts[own]; vector < starts[own + 1]; vector++) {
        if (coef[row][vector] === 0) continue;
        support.push(vector);
        values.push(sign * coef[row][vector]);
      }
    }
    const pair = pairPosition(first, second, labels.length);
    return {
      classes: [labels[negative], labels[positive]],
      support,
      coef: values,
      bias: -sign * rho[pair],
      calibration: probA && probB && { slope: -probA[pair], intercept: -sign * probB[pair] },
    };
  });
  return { classes: order.map((at) => labels[at]), machines };
}

/** LIBSVM's machines from ours, with the row of `vectors` that each of its support vectors is. */
export function pack({ classes, machines, tieOrder }: ModelParts): Packed & { rows: number[] } {
  if (!classes) {
    const [{ support, coef, bias }] = machines;
    return { counts: [], coef: [Array.from(coef)], rho: [-bias], rows: Array.from(support) };
  }
  // With the positive class first, LIBSVM's decision values have our sign.
  const labels = tieOrder ?? (classes.length === 2 ? [classes[1], classes[0]] : classes);
  const ranks = labels.map((label) => classes.indexOf(label));
  const byClass = labels.map(() => new Map<number, Float64Array>());
  const [rho, probA, probB]: number[][] = [[], [], []];
  for (const [first, second] of classPairs(labels.length)) {
    const sign = ranks[first] > ranks[second] ? 1 : -1;
    const [low, high] = [ranks[first], ranks[second]].sort((a, b) => a - b);
    const { support, coef, bias, calibration } = machines[pairPosition(low, high, labels.length)];
    for (let at = 0; at < support.length; at++) {
      const [own, row] = sign * coef[at] > 0 ? [first, second - 1] : [second, first];
      const column = byClass[own].get(support[at]) ?? new Float64Array(labels.length - 1);
      byClass[own].set(support[at], column);
      column[row] += sign * coef[at];
    }
    rho.push(-sign * bias);
    if (!calibration) continue;
    probA.push(-calibration.slope);
    probB.push(-sign * calibration.intercept);
  }
  const entries = byClass.flatMap((vectors) => [...vectors]);
  return {
    labels,
    counts: byClass.map((vectors) => vectors.size),
    coef: labels.slice(1).map((_, row) => entries.map(([, column]) => column[row])),
    rho,
    ...(probA.length > 0 && { probA, probB }),
    rows: entries.map(([vector]) => vector),
  };
}

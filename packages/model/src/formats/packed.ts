import type { CsrMatrix } from '@svm/kernels';

/** One binary problem over a shared list of support vectors. */
export interface PackedMachine {
  /** Positions in the source's class order. The machine is positive for `first`. */
  readonly first: number;
  readonly second: number;
  readonly support: number[];
  readonly coef: number[];
}

/**
 * LIBSVM's layout, which scikit-learn keeps. Support vectors are grouped by class, and a vector of
 * class i has one coefficient against each other class j: in row j − 1 if j > i, else in row j.
 */
export interface Packed {
  readonly vectors: CsrMatrix;
  /** The support vectors of each class. */
  readonly counts: readonly number[];
  readonly coef: readonly ArrayLike<number>[];
}

/** The pairs of classes in LIBSVM's order: (0, 1), (0, 2), …, (1, 2), … */
export function classPairs(classes: number): [first: number, second: number][] {
  const pairs: [number, number][] = [];
  for (let first = 0; first < classes; first++) {
    for (let second = first + 1; second < classes; second++) pairs.push([first, second]);
  }
  return pairs;
}

export function unpackMachines({ counts, coef }: Packed): PackedMachine[] {
  const starts = [0];
  for (const count of counts) starts.push(starts[starts.length - 1] + count);
  return classPairs(counts.length).map(([first, second]) => {
    const machine: PackedMachine = { first, second, support: [], coef: [] };
    for (const [own, row] of [[first, second - 1], [second, first]]) {
      for (let vector = starts[own]; vector < starts[own + 1]; vector++) {
        if (coef[row][vector] === 0) continue;
        machine.support.push(vector);
        machine.coef.push(coef[row][vector]);
      }
    }
    return machine;
  });
}

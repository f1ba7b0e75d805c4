import { selectRows, toDense, type Matrix } from '@svm/kernels';
import { drain } from '@svm/kernels/runtime';
import { REST, sidesOf } from '../problem/kinds.js';
import type { Label } from '../problem/labels.js';
import type { Prepare } from './evaluator.js';
import type { Calibration } from './probability.js';
import type { ModelState } from './state.js';
import { isLinear } from './weights.js';

/** One binary problem: f(x) = Σ coef[j] · K(X[support[j]], x) + bias, on scaled rows if the model scales. */
export interface Machine<L extends Label = Label> {
  /** Classifiers only. In one-vs-rest the negative is `null`. */
  readonly classes?: readonly [negative: L | null, positive: L];
  /**
   * The caller's training rows. An imported model does not know them, and gives positions among its
   * support vectors. Like `coef` it is empty in a linear model that was loaded or imported.
   */
  readonly support: Int32Array;
  /** αⱼ yⱼ for each support vector. */
  readonly coef: Float64Array;
  readonly bias: number;
  /** The margin's width, 2 / ‖w‖. Classifiers only. */
  readonly margin?: number;
  /** w, with the linear kernel. */
  readonly weights?: Float64Array;
  /** Half the width of a regression's tube; nu-SVR fits it. */
  readonly epsilon?: number;
  readonly calibration?: Calibration;
}

/** ‖w‖ of each machine, in the kernel's feature space. */
export function normsOf<Item>(state: ModelState<Item>, prepare: Prepare): number[] {
  const { kernel, vectors, machines } = state;
  let squares = machines.map(({ normSquared }) => normSquared ?? 0);
  if (isLinear(kernel)) {
    squares = machines.map((_, at) =>
      (selectRows(vectors as Matrix, [at]).values as Float64Array).reduce(
        (sum, w) => sum + w * w,
        0,
      ),
    );
  } else if (machines[0].normSquared === undefined && vectors.kind !== 'precomputed') {
    // ‖w‖² = Σ coef · (f − bias) over the support vectors.
    const uses = Array.from({ length: vectors.rows }, (): [machine: number, coef: number][] => []);
    machines.forEach(({ support, coef }, at) =>
      support.forEach((row, j) => uses[row].push([at, coef[j]])),
    );
    const evaluate = prepare({ ...state, scaling: undefined });
    drain(
      evaluate(vectors, (values, start, row) => {
        for (const [at, coef] of uses[row])
          squares[at] += coef * (values[start + at] - machines[at].bias);
      }),
    );
  }
  return squares.map((square) => Math.sqrt(Math.max(0, square)));
}

/** The machines as a user reads them. What takes work or room is made when it is first read. */
export function describeMachines<Item>(state: ModelState<Item>, prepare: Prepare): Machine[] {
  const { kernel, vectors, classes, multiclass } = state;
  const linear = isLinear(kernel);
  const sides = sidesOf(classes?.length ?? 0, multiclass);
  let norms: number[] | undefined;
  return state.machines.map(({ support, coef, bias, dual, epsilon, calibration }, at) => {
    const machine = {
      ...(classes && { classes: sides[at].map((side) => (side === REST ? null : classes[side])) }),
      support: dual?.rows.slice() ?? (linear ? new Int32Array() : support.slice()),
      coef: dual?.coef.slice() ?? (linear ? new Float64Array() : coef.slice()),
      bias,
      ...(epsilon !== undefined && { epsilon }),
      ...(calibration && { calibration: { ...calibration } }),
    };
    if (classes) defineLazy(machine, 'margin', () => 2 / (norms ??= normsOf(state, prepare))[at]);
    if (linear)
      defineLazy(machine, 'weights', () => toDense(selectRows(vectors as Matrix, [at])).values);
    return machine as Machine;
  });
}

function defineLazy(target: object, name: string, make: () => unknown): void {
  let value: unknown;
  Object.defineProperty(target, name, { enumerable: true, get: () => (value ??= make()) });
}

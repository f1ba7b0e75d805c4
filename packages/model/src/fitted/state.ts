import type { Data, Kernel } from '@svm/kernels';
import type { Path } from '@svm/kernels/runtime';
import type { Status } from '@svm/qp';
import type { ModelType, Multiclass } from '../problem/kinds.js';
import type { Label } from '../problem/labels.js';
import type { Hyperparameters } from '../reductions/reduction.js';
import type { Calibration } from './probability.js';
import type { Scaling } from './scaling.js';

/** How a fit went. An imported model has no status, and only the count of its support vectors. */
export interface Report {
  /** The worst among the machines. */
  readonly status?: Status;
  /** Why the model may be unfinished or useless, and what to try. */
  readonly warnings: readonly string[];
  readonly solver?: string;
  /** The distinct support vectors of all the machines. */
  readonly supportVectors?: number;
  /** Summed over the machines, as are both objectives. */
  readonly iterations?: number;
  readonly primalObjective?: number;
  readonly dualObjective?: number;
  /** The largest among the machines. */
  readonly kktGap?: number;
  /** (primal − dual) over the larger of the two in size; the largest among the machines. */
  readonly dualityGap?: number;
  /** Which code did the arithmetic. It is not saved. */
  readonly path?: Path;
}

/** A machine's support vectors as training rows. */
export interface Dual {
  /** Ascending. */
  readonly rows: Int32Array;
  readonly coef: Float64Array;
  /** 1 where α is at its upper bound. */
  readonly bounded: Uint8Array;
}

/** f(x) = Σ coef[j] · K(vectors[support[j]], x) + bias. */
export interface MachineState {
  readonly support: Int32Array;
  readonly coef: Float64Array;
  readonly bias: number;
  readonly calibration?: Calibration;
  readonly normSquared?: number;
  readonly epsilon?: number;
  readonly dual?: Dual;
}

/** Everything that a model is. With the linear kernel, vector k is the weights of machine k. */
export interface ModelState<Item> {
  readonly type: ModelType;
  readonly kernel: Kernel<Item>;
  readonly params: Hyperparameters;
  readonly vectors: Data<Item>;
  readonly machines: readonly MachineState[];
  readonly classes?: readonly Label[];
  readonly multiclass?: Multiclass;
  readonly tieOrder?: readonly Label[];
  readonly scaling?: Scaling;
  /** The error that a decision value may have. 0 asks for float64. */
  readonly accuracy: number;
  readonly training?: { readonly rows: number; readonly unweighted: Int32Array };
  readonly report: Report;
}

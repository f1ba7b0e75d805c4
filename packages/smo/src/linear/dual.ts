// With βᵢ = signᵢ xᵢ, targets tᵢ = −signᵢ pᵢ and w = Σ βᵢ zᵢ over the rows z, the two problems are
//   dual:    maximise tᵀβ − ½‖w‖²  subject to  low ≤ β ≤ high and Σ βᵢ = 0
//   primal:  minimise ½‖w‖² + Σ max(lowᵢ rᵢ, highᵢ rᵢ),  with residuals rᵢ = tᵢ − wᵀzᵢ − b.
import type { ArrayType, Steps } from '@svm/kernels/runtime';
import { clamp, dot } from '@svm/qp';
import type { CheckedProblem } from '@svm/qp';
import { sizeOf } from '../arrays.js';
import type { Features } from './features.js';

/** The dual problem, its current point, and the arrays that the methods borrow. */
export class Dual {
  readonly size: number;
  readonly rows: Int32Array;
  readonly low: Float64Array;
  readonly high: Float64Array;
  readonly target: Float64Array;
  readonly beta: Float64Array;
  /** True for a hard margin. */
  readonly hard: boolean;
  /** Half the range of the targets: 1 for a classifier. */
  readonly scale: number;
  /** The mean width of a variable's box, and the mean squared length of its row. */
  readonly meanBox: number;
  readonly meanNorm: number;
  /** 1 for a classifier, and the tube's half-width for regression. */
  private readonly margin: number;
  /** The variables that can move. */
  readonly movable: Int32Array;
  private readonly owned: ArrayBufferView[] = [];

  constructor(
    readonly features: Features,
    { size, p, upper, equalities }: CheckedProblem,
    index: ArrayLike<number>,
    start?: ArrayLike<number>,
  ) {
    this.size = size;
    (this.rows = this.zeros(size, Int32Array)).set(index);
    const [low, high, target, beta] = [0, 0, 0, 0].map(() => this.zeros(size));
    const movable = new Int32Array(size);
    const sign = equalities[0].a;
    // prettier-ignore
    let count = 0, boxes = 0, norms = 0, margins = 0, least = Infinity, most = -Infinity;
    for (let i = 0; i < size; i++) {
      target[i] = -sign[i] * p[i];
      if (upper[i] === 0) continue;
      movable[count++] = i;
      (sign[i] > 0 ? high : low)[i] = sign[i] * upper[i];
      if (start) beta[i] = sign[i] * clamp(start[i], 0, upper[i]);
      boxes += upper[i];
      margins += p[i];
      norms += features.norms[index[i]];
      least = Math.min(least, target[i]);
      most = Math.max(most, target[i]);
    }
    [this.low, this.high, this.target, this.beta] = [low, high, target, beta];
    this.movable = movable.subarray(0, count);
    this.hard = boxes === Infinity;
    this.scale = most > least ? (most - least) / 2 : 1;
    this.margin = Math.abs(margins / count);
    this.meanBox = boxes / count;
    this.meanNorm = norms / count || 1;
  }

  /**
   * How far beyond the margin to aim, at a cost of at most a quarter of `gap`. A row just inside
   * the margin adds C times its error to the gap, and one just outside only |β| times: with a large
   * C, aiming at the margin itself would take many more digits.
   */
  overshoot(gap: number): number {
    const { beta, target } = this;
    const total = sizeOf(beta);
    if (this.hard || total === 0) return 0;
    // Near the optimum, the objective is at least half of tᵀβ.
    return clamp((gap * dot(target, beta)) / 8 / total, 0, this.margin / 2);
  }

  /** An array that the loops can reach, and that lasts until `free`. */
  zeros(length: number): Float64Array;
  zeros(length: number, Type: Int32ArrayConstructor): Int32Array;
  zeros(
    length: number,
    Type: ArrayType<Float64Array | Int32Array> = Float64Array,
  ): ArrayBufferView {
    const array = this.features.workspace.alloc(Type, length).fill(0);
    this.owned.push(array);
    return array;
  }

  /** A weight for each column, and the bias. */
  vector(): Float64Array {
    return this.zeros(this.features.cols + 1);
  }

  /** Writes each variable's wᵀz + b. */
  products(v: Float64Array, out: Float64Array): Steps {
    return this.features.run('products', this.size, this.rows, out, v);
  }

  /** Adds Σ coefsᵢ zᵢ to v, and Σ coefsᵢ to its last entry. */
  accumulate(coefs: Float64Array, v: Float64Array): Steps {
    return this.features.run('accumulate', this.size, this.rows, coefs, v);
  }

  /** Each column's sum of squares. */
  *squares(): Steps<Float64Array> {
    const squares = this.vector();
    yield* this.features.run('squares', this.size, this.rows, squares);
    return squares;
  }

  free(): void {
    this.features.workspace.free(...this.owned);
  }
}

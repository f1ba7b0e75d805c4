import { Cholesky } from '../algebra/cholesky.js';
import { addScaled, combine, dot, maxAbs } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';

/** Solves (Q + D) dx + Aᵀ dy = r and A dx = e, for a diagonal D and independent rows A. */
export class NewtonSystem {
  private readonly hessian: Cholesky;
  private readonly schur: Cholesky;
  /** L⁻¹a for each row a, where L Lᵀ = Q + D. */
  private whitened: Float64Array[] = [];

  constructor(
    private readonly matrix: readonly Float64Array[],
    readonly rows: readonly Float64Array[],
  ) {
    this.hessian = new Cholesky(matrix.length);
    this.schur = new Cholesky(rows.length);
  }

  /** Whether Q is positive semi-definite, up to errors the size of float32's rounding. */
  *isConvex(): Work<boolean> {
    const allowance = Float64Array.from(this.matrix, (row) => 1e-5 * maxAbs(row) || 1);
    return yield* this.hessian.factor(this.matrix, allowance);
  }

  /** False if no small regularisation makes the system solvable. */
  *factor(barrier: Float64Array): Work<boolean> {
    if (!(yield* factorRegularised(this.hessian, this.matrix, barrier))) return false;
    const complement: Float64Array[] = [];
    this.whitened = [];
    for (const row of this.rows) {
      const vector = this.hessian.forward(row.slice());
      this.whitened.push(vector);
      complement.push(Float64Array.from(this.whitened, (other) => dot(other, vector)));
      yield;
    }
    return yield* factorRegularised(this.schur, complement, new Float64Array(this.rows.length));
  }

  *solve(r: Float64Array, e: Float64Array): Work<{ dx: Float64Array; dy: Float64Array }> {
    const dx = this.hessian.forward(r.slice());
    yield;
    const dy = e.map((value, k) => dot(this.whitened[k], dx) - value);
    this.schur.backward(this.schur.forward(dy));
    addScaled(dx, -1, combine(this.whitened, dy, dx.length));
    this.hessian.backward(dx);
    yield;
    return { dx, dy };
  }
}

function* factorRegularised(
  cholesky: Cholesky,
  matrix: readonly Float64Array[],
  shift: Float64Array,
): Work<boolean> {
  for (const share of [1e-14, 1e-12, 1e-9, 1e-5]) {
    const total = shift.map((value, i) => value + share * matrix[i][i] || share);
    if (yield* cholesky.factor(matrix, total)) return true;
  }
  return false;
}

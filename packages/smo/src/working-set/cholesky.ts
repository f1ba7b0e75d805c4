import type { Steps } from '@svm/kernels/runtime';

/** A = RᵀR with R upper triangular, from which variables can be removed in quadratic time. */
export class Cholesky {
  size: number;

  /** `entries` holds the upper triangle of A, row-major, and becomes R. */
  constructor(
    private readonly entries: Float64Array,
    private readonly stride: number,
  ) {
    this.size = stride;
  }

  /** Gives false when A is not positive definite. */
  *factor(): Steps<boolean> {
    for (let i = 0; i < this.size; i++) {
      if (!this.factorRow(i)) return false;
      if (i % 32 === 31) yield;
    }
    return true;
  }

  private factorRow(i: number): boolean {
    const { entries, stride, size } = this;
    const row = i * stride;
    let k = 0;
    // Four rows at a time load and store this one a quarter as often.
    for (; k + 4 <= i; k += 4) {
      const r0 = k * stride;
      const r1 = r0 + stride;
      const r2 = r1 + stride;
      const r3 = r2 + stride;
      const a = entries[r0 + i];
      const b = entries[r1 + i];
      const c = entries[r2 + i];
      const d = entries[r3 + i];
      for (let j = i; j < size; j++) {
        entries[row + j] -=
          a * entries[r0 + j] + b * entries[r1 + j] + c * entries[r2 + j] + d * entries[r3 + j];
      }
    }
    for (; k < i; k++) {
      for (let j = i; j < size; j++)
        entries[row + j] -= entries[k * stride + i] * entries[k * stride + j];
    }
    if (!(entries[row + i] > 0)) return false;
    const inverse = 1 / Math.sqrt(entries[row + i]);
    for (let j = i; j < size; j++) entries[row + j] *= inverse;
    return true;
  }

  /** Replaces b by R⁻ᵀb. */
  forward(b: Float64Array): void {
    const { entries, stride, size } = this;
    for (let i = 0; i < size; i++) {
      const value = (b[i] /= entries[i * stride + i]);
      for (let j = i + 1; j < size; j++) b[j] -= value * entries[i * stride + j];
    }
  }

  /** Replaces b by R⁻¹b. */
  backward(b: Float64Array): void {
    const { entries, stride, size } = this;
    for (let i = size - 1; i >= 0; i--) {
      let value = b[i];
      for (let j = i + 1; j < size; j++) value -= entries[i * stride + j] * b[j];
      b[i] = value / entries[i * stride + i];
    }
  }

  /** Removes a variable, and keeps each of `solved`, a result of `forward`, true of what is left. */
  remove(variable: number, solved: readonly Float64Array[]): void {
    const { entries, stride } = this;
    const size = --this.size;
    for (let i = 0; i <= size; i++) {
      const from = i * stride + Math.max(variable, i - 1);
      for (let at = from; at < i * stride + size; at++) entries[at] = entries[at + 1];
    }
    // Rotations clear the entries that the shift left below the diagonal.
    for (let i = variable; i < size; i++) {
      const row = i * stride;
      const next = row + stride;
      const length = Math.sqrt(entries[row + i] ** 2 + entries[next + i] ** 2);
      const cos = entries[row + i] / length;
      const sin = entries[next + i] / length;
      for (let j = i; j < size; j++) {
        const above = entries[row + j];
        entries[row + j] = cos * above + sin * entries[next + j];
        entries[next + j] = cos * entries[next + j] - sin * above;
      }
      for (const vector of solved) {
        const above = vector[i];
        vector[i] = cos * above + sin * vector[i + 1];
        vector[i + 1] = cos * vector[i + 1] - sin * above;
      }
    }
  }
}

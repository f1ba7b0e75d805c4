import type { Work } from './work.js';

const TILE = 4;

/** Factors symmetric matrices of one size as L Lᵀ, reusing its memory. */
export class Cholesky {
  /** L's rows, padded with the identity to whole tiles. */
  private readonly rows: Float64Array[];

  constructor(private size: number) {
    const wholeTiles = (count: number): number => Math.ceil(count / TILE) * TILE;
    const count = wholeTiles(size);
    const entries = new Float64Array((count * (count + TILE)) / 2);
    let next = 0;
    this.rows = Array.from({ length: count }, (_, i) =>
      entries.subarray(next, (next += wholeTiles(i + 1))),
    );
  }

  /** Factors matrix + diag(shift), reading its lower triangle. False if it is not definite. */
  *factor(matrix: readonly Float64Array[], shift: Float64Array): Work<boolean> {
    const { rows, size } = this;
    for (let top = 0; top < rows.length; top += TILE) {
      for (let i = top; i < top + TILE; i++) {
        if (i < size) rows[i].set(matrix[i].subarray(0, i + 1));
        rows[i][i] = i < size ? rows[i][i] + shift[i] : 1;
      }
      for (let left = 0; left <= top; left += TILE) {
        subtractProducts(rows, top, left);
        if (!finishTile(rows, top, left)) return false;
        if (left % 256 === 0) yield;
      }
    }
    return true;
  }

  /** Overwrites v with L⁻¹v. */
  forward(v: Float64Array): Float64Array {
    for (let i = 0; i < this.size; i++) {
      const row = this.rows[i];
      let sum = v[i];
      for (let j = 0; j < i; j++) sum -= row[j] * v[j];
      v[i] = sum / row[i];
    }
    return v;
  }

  /** Overwrites v with L⁻ᵀv. */
  backward(v: Float64Array): Float64Array {
    for (let i = this.size - 1; i >= 0; i--) {
      const row = this.rows[i];
      const value = (v[i] /= row[i]);
      for (let j = 0; j < i; j++) v[j] -= value * row[j];
    }
    return v;
  }

  /**
   * Drops a row and column in quadratic time, after which it cannot factor again. Each of `solved`,
   * a result of `forward`, stays true of what is left.
   */
  remove(variable: number, solved: readonly Float64Array[]): void {
    const size = --this.size;
    this.rows.splice(variable, 1);
    const rows = [...this.rows.slice(0, size), ...solved];
    // Rotations clear the entries that now lie above the diagonal.
    for (let i = variable; i < size; i++) {
      const length = Math.sqrt(rows[i][i] ** 2 + rows[i][i + 1] ** 2);
      const cos = rows[i][i] / length;
      const sin = rows[i][i + 1] / length;
      for (let k = i; k < rows.length; k++) {
        const row = rows[k];
        const left = row[i];
        row[i] = cos * left + sin * row[i + 1];
        row[i + 1] = cos * row[i + 1] - sin * left;
      }
    }
  }
}

/** Removes the finished columns' share from a tile. Eight sums stay in registers at a time. */
function subtractProducts(rows: Float64Array[], top: number, left: number): void {
  const b0 = rows[left];
  const b1 = rows[left + 1];
  const b2 = rows[left + 2];
  const b3 = rows[left + 3];
  for (let i = top; i < top + TILE; i += 2) {
    const first = rows[i];
    const second = rows[i + 1];
    // prettier-ignore
    let f0 = 0, f1 = 0, f2 = 0, f3 = 0, s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    for (let k = 0; k < left; k++) {
      const f = first[k];
      const s = second[k];
      f0 += f * b0[k];
      s0 += s * b0[k];
      f1 += f * b1[k];
      s1 += s * b1[k];
      f2 += f * b2[k];
      s2 += s * b2[k];
      f3 += f * b3[k];
      s3 += s * b3[k];
    }
    first[left] -= f0;
    first[left + 1] -= f1;
    first[left + 2] -= f2;
    first[left + 3] -= f3;
    second[left] -= s0;
    second[left + 1] -= s1;
    second[left + 2] -= s2;
    second[left + 3] -= s3;
  }
}

function finishTile(rows: Float64Array[], top: number, left: number): boolean {
  for (let i = top; i < top + TILE; i++) {
    const row = rows[i];
    for (let j = left; j < left + TILE && j <= i; j++) {
      const other = rows[j];
      let sum = row[j];
      for (let k = left; k < j; k++) sum -= row[k] * other[k];
      if (j < i) row[j] = sum / other[j];
      else if (sum > 0) row[j] = Math.sqrt(sum);
      else return false;
    }
  }
  return true;
}

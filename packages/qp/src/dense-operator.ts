import { checkFinite } from './check-vector.js';
import type { Operator } from './problem.js';

/** Mirrored entries may differ by this share of their scale, which allows for rounding. */
const ASYMMETRY = 1e-10;

/** Validates a symmetric matrix given by its rows, and views it as an operator. */
export function denseOperator(matrix: readonly ArrayLike<number>[]): Operator {
  const size = matrix.length;
  const rows = Array.from(matrix, (row, i) => checkFinite(`Q[${i}]`, row, size));
  const diagonal = Float64Array.from(rows, (row, i) => row[i]);
  checkSymmetry(rows, diagonal);
  return {
    size,
    diagonal: () => diagonal.slice(),
    row: (i, out) => out.set(rows[i]),
    multiply(x, out) {
      out.fill(0, 0, size);
      for (let j = 0; j < size; j++) {
        const weight = x[j];
        if (weight === 0) continue;
        const row = rows[j];
        for (let i = 0; i < size; i++) out[i] += weight * row[i];
      }
    },
  };
}

function checkSymmetry(rows: Float64Array[], diagonal: Float64Array): void {
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j < i; j++) {
      const below = rows[i][j];
      const above = rows[j][i];
      if (below === above) continue;
      const scale = Math.abs(below) + Math.sqrt(Math.abs(diagonal[i] * diagonal[j]));
      if (Math.abs(below - above) > ASYMMETRY * scale) {
        throw new RangeError(
          `Q must be symmetric, but Q[${i}][${j}] is ${below} and Q[${j}][${i}] is ${above}.`,
        );
      }
    }
  }
}

import { term } from '../../kernel/measure.js';
import type { Measure } from '../../kernel/measure.js';
import type { Floats, Matrix } from '../../matrix/matrix.js';

/** Reads any matrix a row at a time, as `width` dense values from `values[start]`. */
export class RowReader {
  readonly values: Floats;
  start = 0;
  /** The entries of a sparse row that lie beyond `width`. */
  private rest = 0;
  private end = 0;

  constructor(
    private readonly matrix: Matrix,
    private readonly width: number,
  ) {
    this.values = matrix.kind === 'dense' ? matrix.values : new Float64Array(width);
  }

  seek(row: number): void {
    const { matrix, values, width } = this;
    if (matrix.kind === 'dense') {
      this.start = row * width;
      return;
    }
    values.fill(0);
    let at = matrix.indptr[row];
    for (this.end = matrix.indptr[row + 1]; at < this.end && matrix.indices[at] < width; at++) {
      values[matrix.indices[at]] = matrix.values[at];
    }
    this.rest = at;
  }

  /** What the row's columns beyond `width` add to a measure. */
  beyond(measure: Measure): number {
    let sum = 0;
    for (let at = this.rest; at < this.end; at++) sum += term(measure, this.matrix.values[at], 0);
    return sum;
  }
}

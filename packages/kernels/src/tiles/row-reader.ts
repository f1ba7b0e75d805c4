import { term } from '../kernel/measure.js';
import type { Measure } from '../kernel/measure.js';
import type { Floats, Matrix } from '../matrix/matrix.js';

/** Reads any matrix a row at a time, as `width` dense values from `values[start]`. */
export class RowReader {
  values: Floats;
  start = 0;
  /** What the row's columns beyond `width` add to a distance. */
  beyond = 0;

  constructor(
    private readonly matrix: Matrix,
    private readonly width: number,
    private readonly measure: Measure,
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
    this.beyond = 0;
    for (let at = matrix.indptr[row]; at < matrix.indptr[row + 1]; at++) {
      if (matrix.indices[at] < width) values[matrix.indices[at]] = matrix.values[at];
      else this.beyond += term(this.measure, matrix.values[at], 0);
    }
  }
}

import { compactColumns, findColumn } from '@svm/kernels';
import type { Floats, Matrix } from '@svm/kernels';
import { addressesOf, loopFor } from '@svm/kernels/runtime';
import type { ArrayType, Steps, Workspace } from '@svm/kernels/runtime';
import program from '../embedded/linear.generated.js';
import { scalarLoops } from './scalar.js';
import type { Entries } from './scalar.js';

type Loops = typeof scalarLoops;
type Operands<Loop> = Loop extends (data: Entries, k: number, ...rest: infer Rest) => void
  ? Rest
  : never;

/** The entries that one task reads: about a millisecond's work. */
const TASK_ENTRIES = 2 ** 20;
/** What visiting a row costs beyond its entries, counted in entries. */
const ROW_COST = 16;

/** The training rows in a workspace, and the loops over them. */
export class Features implements Entries {
  readonly values: Floats;
  readonly indices?: Int32Array;
  readonly indptr: Int32Array;
  readonly cols: number;
  /** Each row's squared length. */
  readonly norms: Float64Array;
  /** What was subtracted from each column that lies far from zero. */
  readonly shifts = new Map<number, number>();
  /** The mean cost of visiting a row, in nanoseconds or so. */
  readonly rowCost: number;

  private constructor(
    readonly workspace: Workspace,
    matrix: Matrix,
  ) {
    const { rows, cols, values } = matrix;
    const Values: ArrayType<Floats> = values.BYTES_PER_ELEMENT === 4 ? Float32Array : Float64Array;
    this.cols = cols;
    this.values = workspace.alloc(Values, values.length);
    this.norms = workspace.alloc(Float64Array, rows);
    this.indptr = workspace.alloc(Int32Array, rows + 1);
    for (let row = 0; row <= rows; row++) {
      this.indptr[row] = matrix.kind === 'csr' ? matrix.indptr[row] : row * cols;
    }
    if (matrix.kind === 'csr') this.indices = workspace.alloc(Int32Array, values.length);
    this.rowCost = ROW_COST + values.length / rows / (this.indices ? 1 : 4);
  }

  static *pack(workspace: Workspace, given: Matrix): Steps<Features> {
    const matrix = given.kind === 'csr' ? compactColumns(given).matrix : given;
    const features = new Features(workspace, matrix);
    for (let at = 0; at < matrix.values.length; at += TASK_ENTRIES) {
      const end = at + TASK_ENTRIES;
      features.values.set(matrix.values.subarray(at, end), at);
      if (matrix.kind === 'csr') features.indices!.set(matrix.indices.subarray(at, end), at);
      yield;
    }
    yield* features.removeOffsets();
    yield* features.run('norms', matrix.rows, features.norms);
    return features;
  }

  /** Runs a loop over the first `count` items of its list. */
  *run<Name extends keyof Loops>(
    name: Name,
    count: number,
    ...operands: Operands<Loops[Name]>
  ): Steps {
    const { workspace, values, indices, indptr, cols, rowCost } = this;
    const cost = name === 'outer' ? rowCost ** 2 : rowCost;
    const size = Math.ceil(TASK_ENTRIES / 2 / cost);
    // Squares are summed too seldom to be worth the bytes of a SIMD loop.
    if (!workspace.simd || name === 'squares') {
      const loop = scalarLoops[name] as (...args: unknown[]) => void;
      for (let k = 0; k < count; k++) {
        loop(this, k, ...operands);
        if (k % size === 0) yield;
      }
      return;
    }
    const loop = loopFor(name, values);
    const args = addressesOf([
      size,
      count,
      values,
      indices ?? 0,
      indptr,
      cols,
      ...(operands as ArrayBufferView[]),
    ]);
    // The other loops add to one vector, so their tasks must run in order.
    const batch = name === 'norms' || name === 'products' ? count : size;
    for (let first = 0; first < count; first += batch) {
      const items = Math.min(batch, count - first);
      yield* workspace.run(program, loop, Math.ceil(items / size), [first, ...args], items * cost);
    }
  }

  free(): void {
    this.workspace.free(this.values, this.indices, this.indptr, this.norms);
  }

  /**
   * The bias absorbs a column's offset, which would otherwise cancel most digits of a product.
   * Values within a factor of two of the first row's subtract from it exactly.
   */
  private *removeOffsets(): Steps {
    const { values, indices, indptr, norms } = this;
    const places = new Int32Array(norms.length);
    for (let at = indptr[0]; at < indptr[1]; at++) {
      const shift = values[at];
      if (Math.abs(shift) < 16) continue;
      const column = indices ? indices[at] : at;
      let row = 0;
      for (; row < places.length; row++) {
        const start = indptr[row];
        const place = indices ? findColumn(indices.subarray(start, indptr[row + 1]), column) : at;
        const ratio = values[(places[row] = start + place)] / shift;
        if (place < 0 || ratio < 0.5 || ratio > 2) break;
      }
      if (row < places.length) continue;
      for (const place of places) values[place] -= shift;
      this.shifts.set(column, shift);
      yield;
    }
  }
}

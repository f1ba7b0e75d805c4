/** Values are float32 or float64, and are never modified. */
export type Floats = Float32Array | Float64Array;

/** One row of numbers. */
export type Vector = ArrayLike<number>;

/** A row-major matrix. */
export interface DenseMatrix {
  readonly kind: 'dense';
  readonly values: Floats;
  readonly rows: number;
  readonly cols: number;
}

/** A sparse matrix: row i holds the entries from `indptr[i]` up to `indptr[i + 1]`, by column. */
export interface CsrMatrix {
  readonly kind: 'csr';
  readonly values: Floats;
  readonly indices: Int32Array;
  readonly indptr: Int32Array;
  readonly rows: number;
  readonly cols: number;
}

/** A dense or sparse matrix. */
export type Matrix = DenseMatrix | CsrMatrix;

/** Whatever may be given as a matrix. */
export type MatrixLike = Matrix | readonly Vector[];

/** By tag, because `instanceof` fails on arrays from another realm, as under Jest. */
function isTyped(array: unknown, type: string): boolean {
  return (array as Floats | undefined)?.[Symbol.toStringTag] === type;
}

/** True for an array or a typed array. */
export function isList(value: unknown): value is Vector {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function toFloats(values: Vector): Floats {
  if (isTyped(values, 'Float32Array') || isTyped(values, 'Float64Array')) return values as Floats;
  if (!isList(values)) throw new TypeError('values must be an array of numbers');
  return Float64Array.from(values, (value, at) => {
    if (typeof value !== 'number') throw new TypeError(`values[${at}] is not a number`);
    return value;
  });
}

function checkCount(name: string, value: number): number {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** 31) return value;
  throw new RangeError(`${name} must be a whole number from 0 to 2^31 - 1, not ${value}`);
}

function toCounts(name: string, array: Vector): Int32Array {
  if (isTyped(array, 'Int32Array')) return array as Int32Array;
  if (!isList(array)) throw new TypeError(`${name} must be an array of whole numbers`);
  return Int32Array.from(array, (value) => checkCount(`every entry of ${name}`, value));
}

/** An empty array of the same precision as `values`. */
export function floatsLike(values: Floats, length: number): Floats {
  return values.BYTES_PER_ELEMENT === 4 ? new Float32Array(length) : new Float64Array(length);
}

/** Views row-major `values` as a matrix. A Float32Array or Float64Array is not copied. */
export function dense(values: Vector, rows: number, cols: number): DenseMatrix {
  const floats = toFloats(values);
  if (floats.length !== checkCount('rows', rows) * checkCount('cols', cols)) {
    throw new RangeError(
      `a ${rows} × ${cols} matrix needs ${rows * cols} values, not ${floats.length}`,
    );
  }
  return { kind: 'dense', values: floats, rows, cols };
}

/** Views 0-based compressed sparse rows as a matrix. Rows out of column order are sorted in a copy. */
export function csr(parts: {
  values: Vector;
  indices: Vector;
  indptr: Vector;
  cols: number;
}): CsrMatrix {
  const values = toFloats(parts.values);
  const indices = toCounts('indices', parts.indices);
  const indptr = toCounts('indptr', parts.indptr);
  const cols = checkCount('cols', parts.cols);
  const rows = indptr.length - 1;
  if (indices.length !== values.length || indptr[0] !== 0 || indptr[rows] !== values.length) {
    throw new RangeError(
      `indptr runs from ${indptr[0]} to ${indptr[rows]}, but there are ${values.length} values and ${indices.length} indices`,
    );
  }
  let ordered = true;
  for (let row = 0; row < rows; row++) {
    const end = indptr[row + 1];
    if (end < indptr[row] || end > values.length) {
      throw new RangeError(`indptr is out of order at row ${row}`);
    }
    for (let at = indptr[row], previous = -1; at < end; at++) {
      const column = indices[at];
      if (column < 0 || column >= cols) {
        throw new RangeError(`row ${row} names column ${column}, but there are ${cols} columns`);
      }
      if (column <= previous) ordered = false;
      previous = column;
    }
  }
  const matrix: CsrMatrix = { kind: 'csr', values, indices, indptr, rows, cols };
  return ordered ? matrix : sortRows(matrix);
}

function sortRows(matrix: CsrMatrix): CsrMatrix {
  const { indptr, rows } = matrix;
  const order = matrix.indices.map((_, at) => at);
  for (let row = 0; row < rows; row++) {
    const entries = order.subarray(indptr[row], indptr[row + 1]);
    entries.sort((a, b) => matrix.indices[a] - matrix.indices[b]);
    for (let at = 1; at < entries.length; at++) {
      const column = matrix.indices[entries[at]];
      if (column === matrix.indices[entries[at - 1]]) {
        throw new RangeError(`row ${row} names column ${column} twice`);
      }
    }
  }
  return {
    ...matrix,
    values: matrix.values.map((_, at) => matrix.values[order[at]]),
    indices: order.map((at) => matrix.indices[at]),
  };
}

import type { Operator, Structure } from './problem.js';

/** The Gram rows that an index uses, each once, and the work arrays over them. */
interface View {
  readonly gram: Operator;
  /** Each variable's row in `gram`. */
  readonly position: ArrayLike<number>;
  readonly input: Float64Array;
  readonly output: Float64Array;
}

/**
 * The operator Qᵢⱼ = signᵢ · signⱼ · gram(indexᵢ, indexⱼ). It allocates nothing until it is used.
 * If the Gram has `value(i, j)`, entries outside `index` are never evaluated.
 */
export function signedOperator(structure: Structure): Operator {
  const { index, sign } = structure;
  const size = index.length;
  if (sign.length !== size) {
    throw new RangeError(`sign has ${sign.length} entries, but index has ${size}.`);
  }
  let view: View | undefined;
  return {
    size,
    structure,
    diagonal() {
      const { gram, position } = (view ??= createView(structure));
      const source = gram.diagonal();
      const diagonal = new Float64Array(size);
      for (let i = 0; i < size; i++) diagonal[i] = source[position[i]];
      return diagonal;
    },
    row(i, out) {
      const { gram, position, output } = (view ??= createView(structure));
      gram.row(position[i], output);
      for (let j = 0; j < size; j++) out[j] = sign[i] * sign[j] * output[position[j]];
    },
    multiply(x, out) {
      const { gram, position, input, output } = (view ??= createView(structure));
      input.fill(0);
      for (let j = 0; j < size; j++) input[position[j]] += sign[j] * x[j];
      gram.multiply(input, output);
      for (let i = 0; i < size; i++) out[i] = sign[i] * output[position[i]];
    },
  };
}

function createView(structure: Structure): View {
  const { gram: whole, index } = structure;
  const places = new Map<number, number>();
  const compact = Int32Array.from(index, (row, i) => {
    if (!Number.isInteger(row) || row < 0 || row >= whole.size) {
      throw new RangeError(`index[${i}] is ${row}, but the Gram matrix has ${whole.size} rows.`);
    }
    if (!places.has(row)) places.set(row, places.size);
    return places.get(row)!;
  });
  const partial = whole.value !== undefined && places.size < whole.size;
  const gram = partial ? submatrix(whole.value!.bind(whole), [...places.keys()]) : whole;
  return {
    gram,
    position: partial ? compact : index,
    input: new Float64Array(gram.size),
    output: new Float64Array(gram.size),
  };
}

function submatrix(value: (i: number, j: number) => number, rows: number[]): Operator {
  const size = rows.length;
  return {
    size,
    diagonal: () => Float64Array.from(rows, (row) => value(row, row)),
    row(i, out) {
      for (let j = 0; j < size; j++) out[j] = value(rows[i], rows[j]);
    },
    multiply(x, out) {
      out.fill(0);
      for (let j = 0; j < size; j++) {
        if (x[j] === 0) continue;
        for (let i = 0; i < size; i++) out[i] += x[j] * value(rows[j], rows[i]);
      }
    },
  };
}

import { addScaled, dot, scaled } from '../algebra/vector.js';
import type { Work } from '../algebra/work.js';

/** A row is dependent when less than this share of it lies outside the rows before it. */
const DEPENDENT = 1e-11;

/** The span of the equalities' rows over the free variables. */
export interface RowBasis {
  /** Orthonormal, and zero outside the free variables. */
  readonly vectors: Float64Array[];
  /** For each vector, the weights of the rows that sum to it. */
  readonly recipes: Float64Array[];
  /** Weights under which the rows sum to zero on the free variables. */
  readonly dependencies: Float64Array[];
}

/** Gram–Schmidt, with a second pass for a row that mostly cancels in the first. */
export function* rowBasis(rows: readonly Float64Array[], free: Uint8Array): Work<RowBasis> {
  const basis: RowBasis = { vectors: [], recipes: [], dependencies: [] };
  const { vectors, recipes, dependencies } = basis;
  for (const [k, row] of rows.entries()) {
    const vector = new Float64Array(row.length);
    for (let i = 0; i < row.length; i++) vector[i] = free[i] * row[i];
    const recipe = new Float64Array(rows.length);
    recipe[k] = 1;
    const length = Math.sqrt(dot(vector, vector));
    let remainder = length;
    for (let pass = 0; pass < 2 && (pass === 0 || remainder < length / 4); pass++) {
      for (let j = 0; j < vectors.length; j++) {
        const overlap = dot(vectors[j], vector);
        addScaled(vector, -overlap, vectors[j]);
        addScaled(recipe, -overlap, recipes[j]);
      }
      remainder = Math.sqrt(dot(vector, vector));
    }
    if (remainder > DEPENDENT * length) {
      vectors.push(scaled(1 / remainder, vector));
      recipes.push(scaled(1 / remainder, recipe));
    } else {
      dependencies.push(recipe);
    }
    if (k % 4 === 3) yield;
  }
  return basis;
}

/** Removes from `direction` the part that would break an equality. */
export function removeRowSpace({ vectors }: RowBasis, direction: Float64Array): void {
  for (const vector of vectors) addScaled(direction, -dot(vector, direction), vector);
}

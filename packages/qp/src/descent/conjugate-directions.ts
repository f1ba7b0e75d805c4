import { addScaled, combine, dot, scaled } from '../algebra/vector.js';

/** A direction d with its product Qd. */
export interface Direction {
  readonly vector: Float64Array;
  readonly product: Float64Array;
}

/**
 * Recent search directions, with dᵢᵀQdⱼ = 1 if i = j and 0 otherwise. Plain conjugate gradients
 * forgets everything when a variable meets a bound; this loses one direction.
 */
export class ConjugateDirections {
  private readonly vectors: Float64Array[] = [];
  private readonly products: Float64Array[] = [];

  constructor(private readonly capacity: number) {}

  get count(): number {
    return this.vectors.length;
  }

  clear(): void {
    this.vectors.length = this.products.length = 0;
  }

  /** Makes `vector` conjugate to the stored directions. */
  conjugate(vector: Float64Array): void {
    this.vectors.forEach((stored, k) => addScaled(vector, -dot(this.products[k], vector), stored));
  }

  /** Stores a conjugate direction whose curvature dᵀQd is positive. */
  add({ vector, product }: Direction, curvature: number): void {
    if (this.count === this.capacity) this.remove(0);
    this.vectors.push(scaled(1 / Math.sqrt(curvature), vector));
    this.products.push(scaled(1 / Math.sqrt(curvature), product));
  }

  /** The step to the minimum over the stored directions. */
  newtonStep(gradient: Float64Array): Direction {
    const weights = this.vectors.map((vector) => -dot(vector, gradient));
    return {
      vector: combine(this.vectors, weights, gradient.length),
      product: combine(this.products, weights, gradient.length),
    };
  }

  /** Reflects the directions so that only one moves the variable, and drops that one. */
  hold(variable: number): void {
    const normal = Float64Array.from(this.vectors, (vector) => vector[variable]);
    const length = Math.sqrt(dot(normal, normal));
    if (length === 0) return;
    let pivot = 0;
    normal.forEach((value, k) => {
      if (Math.abs(value) > Math.abs(normal[pivot])) pivot = k;
    });
    normal[pivot] += Math.sign(normal[pivot]) * length;
    const factor = -2 / dot(normal, normal);
    for (const list of [this.vectors, this.products]) {
      const mirror = combine(list, normal, list[0].length);
      list.forEach((item, k) => addScaled(item, factor * normal[k], mirror));
    }
    this.remove(pivot);
    for (const vector of this.vectors) vector[variable] = 0;
  }

  private remove(k: number): void {
    this.vectors.splice(k, 1);
    this.products.splice(k, 1);
  }
}

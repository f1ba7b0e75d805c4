/** A symmetric matrix known by its action. This is all that a solver needs of Q. */
export interface Operator {
  readonly size: number;
  diagonal(): Float64Array;
  /** Writes row `i` into `out`. */
  row(i: number, out: Float64Array): void;
  /** Writes Qx into `out`. */
  multiply(x: ArrayLike<number>, out: Float64Array): void;
  /** One entry. With it, a view of some rows never evaluates the others. */
  value?(i: number, j: number): number;
  /** Lets fast solvers reach the kernel matrix behind Q. */
  readonly structure?: Structure;
}

/** Says that Qᵢⱼ = signᵢ · signⱼ · gram(indexᵢ, indexⱼ). Each sign is 1 or −1. */
export interface Structure {
  readonly gram: Operator;
  readonly index: ArrayLike<number>;
  readonly sign: ArrayLike<number>;
}

/** The constraint aᵀx = b. */
export interface Equality {
  readonly a: ArrayLike<number>;
  readonly b: number;
}

/** Minimise ½ xᵀQx + pᵀx subject to lower ≤ x ≤ upper and the equalities. Bounds may be infinite. */
export interface Problem {
  readonly Q: Operator | readonly ArrayLike<number>[];
  readonly p: ArrayLike<number>;
  readonly lower: ArrayLike<number>;
  readonly upper: ArrayLike<number>;
  readonly equalities?: readonly Equality[];
}

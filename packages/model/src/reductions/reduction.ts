import { scaled, type Equality } from '@svm/qp';
import type { ModelType } from '../problem/kinds.js';
import type { Task } from '../problem/tasks.js';

/** A formulation's own settings. Each has only those that it takes. */
export interface Hyperparameters {
  readonly C?: number;
  readonly nu?: number;
  readonly epsilon?: number;
}

/** A solver's answer, as a reduction reads it. */
export interface Answer {
  readonly x: Float64Array;
  /** Qx. */
  readonly product: Float64Array;
  /** How far an entry of `product` may be from its float64 value. */
  readonly error: number;
  readonly multipliers: ArrayLike<number>;
  /** The estimator's tolerance. */
  readonly tolerance: number;
  /** The size of a typical K(x, x). */
  readonly kernelSize: number;
}

/** What an answer means for the machine. */
export interface Reading {
  readonly bias: number;
  /** The coefficients and the bias are divided by this. Default 1. */
  readonly divisor?: number;
  /** The solver's gap must be within the tolerance times this. Default 1. */
  readonly unit?: number;
  /** Half the width of a regression's tube. */
  readonly epsilon?: number;
  /** The error that a decision value may have. Default: the tolerance. */
  readonly accuracy?: number;
}

/**
 * Minimise ½ xᵀQx + pᵀx over 0 ≤ x ≤ upper and the equalities, with Qᵢⱼ = signᵢ signⱼ K(indexᵢ, indexⱼ).
 * With n rows in the task, variable i belongs to row i mod n, whose coefficient gains signᵢ xᵢ.
 */
export interface Posed {
  readonly index: Int32Array;
  readonly sign: Float64Array;
  readonly p: Float64Array;
  readonly upper: Float64Array;
  readonly equalities: readonly Equality[];
  /** A first guess at `Reading.unit`. Default 1. */
  readonly unit?: number;
  read(answer: Answer): Reading;
}

/** A formulation, as a reduction to one quadratic program. */
export interface Reduction {
  readonly type: ModelType;
  /** Its settings with their defaults, given the target's spread (1 except in regression). */
  defaults(spread: number): Hyperparameters;
  /** `weights` has one entry for each of the task's rows. A weight of 0 holds a row out. */
  pose(task: Task, weights: Float64Array, params: Hyperparameters): Posed;
  /** The largest nu that the task allows, where that can be under 1. */
  largestNu?(task: Task, weights: Float64Array): number;
}

/** C · weight for each row; 0 for a row without weight, even when C is infinite. */
export function bounds(weights: Float64Array, C: number): Float64Array {
  return C < Infinity ? scaled(C, weights) : weights.map((weight) => weight && C);
}

/** The positive variables sum to `total`, and so do the negative ones. */
export function sumForEachSign(sign: Float64Array, total: number): Equality[] {
  const positive = new Float64Array(sign.length);
  const negative = new Float64Array(sign.length);
  for (let at = 0; at < sign.length; at++) (sign[at] > 0 ? positive : negative)[at] = 1;
  return [
    { a: positive, b: total },
    { a: negative, b: total },
  ];
}

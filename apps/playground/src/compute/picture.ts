import type { KktCase } from '@svm/model';

/** A line through points of the plane, as x, y, x, y…: flat arrays cross between threads quickly. */
export type Line = ArrayLike<number>;

/** Where one class's decision value is above `level`. */
export interface Band {
  readonly label: number;
  readonly level: number;
  readonly rings: readonly Line[];
}

/** One training point's part in a model. */
export interface Mark {
  readonly alpha: number;
  readonly role: KktCase;
  readonly slack?: number;
  /** Where the point would have no slack, when that is one place in the plane. */
  readonly slackEnd?: readonly [number, number];
}

/** Everything that the plot draws of a model. */
export interface Picture {
  readonly bands: readonly Band[];
  readonly boundaries: readonly Line[];
  readonly margins: readonly Line[];
  /** By point id. */
  readonly marks: ReadonlyMap<number, Mark>;
}

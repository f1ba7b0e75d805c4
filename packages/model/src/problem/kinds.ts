/** The five formulations. */
export const MODEL_TYPES = ['svc', 'nu-svc', 'svr', 'nu-svr', 'one-class'] as const;

/** The name of a formulation. */
export type ModelType = (typeof MODEL_TYPES)[number];

/** How three or more classes become binary problems: one for each pair, or for each class. */
export type Multiclass = 'ovo' | 'ovr';

/** The classes of a binary problem, by position. The negative is `REST` in one-vs-rest. */
export type Sides = readonly [negative: number, positive: number];

/** Stands for every class but the positive one. */
export const REST = -1;

/** True for `svc` and `nu-svc`. */
export const isClassifier = (type: ModelType): boolean => type.endsWith('svc');

/** True for `svr` and `nu-svr`. */
export const isRegressor = (type: ModelType): boolean => type.endsWith('svr');

/** The length of `sidesOf`, without making it. */
export function machineCount(classes: number, multiclass?: Multiclass): number {
  return multiclass === 'ovr' && classes > 2 ? classes : (classes * (classes - 1)) / 2;
}

/** The binary problems in machine order: (0, 1), (0, 2), …, (1, 2), …, or one for each class. */
export function sidesOf(classes: number, multiclass?: Multiclass): Sides[] {
  const sides: Sides[] = [];
  for (let first = 0; first < classes; first++) {
    if (multiclass === 'ovr' && classes > 2) sides.push([REST, first]);
    else for (let second = first + 1; second < classes; second++) sides.push([first, second]);
  }
  return sides;
}

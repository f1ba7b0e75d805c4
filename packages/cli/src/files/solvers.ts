import { interiorPoint, projectedGradient, type Solver } from '@svm/qp';
import { smo } from '@svm/smo';

/** In a file of their own, so that a default fit does not load the general solvers. */
export const SOLVERS: Readonly<Record<string, () => Solver>> = {
  smo,
  'interior-point': interiorPoint,
  'projected-gradient': projectedGradient,
};

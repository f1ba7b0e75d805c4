import { solveQP } from 'quadprog';
import { list } from './problems.js';

/** Poses a problem with finite bounds for the npm package quadprog, whose arrays start at 1. */
export function poseForQuadprog({ Q, p, lower, upper, equalities }) {
  const size = p.length;
  const fromOne = (values) => [0, ...values];
  const unit = (i, sign) => list(size, (j) => (j === i ? sign : 0));
  const constraints = [
    ...equalities,
    ...lower.map((b, i) => ({ a: unit(i, 1), b })),
    ...upper.map((b, i) => ({ a: unit(i, -1), b: -b })),
  ];
  const inputs = [
    fromOne(Q.map(fromOne)),
    fromOne(p.map((value) => -value)),
    fromOne(list(size, (i) => fromOne(constraints.map(({ a }) => a[i])))),
    fromOne(constraints.map(({ b }) => b)),
    equalities.length,
  ];
  return () => solveQP(...inputs).solution.slice(1);
}

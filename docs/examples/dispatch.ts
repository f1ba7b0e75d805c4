// A quadratic program that is no SVM: share a demand between power stations at the least cost.
import assert from 'node:assert/strict';
import { certify, interiorPoint } from '@svm/qp';

// Running at x megawatts costs price · x + ½ rise · x².
const stations = [
  { name: 'hydro', price: 5, rise: 0.01, least: 0, most: 200 },
  { name: 'coal', price: 20, rise: 0.05, least: 100, most: 600 },
  { name: 'gas', price: 30, rise: 0.1, least: 0, most: 400 },
  { name: 'diesel', price: 90, rise: 0.2, least: 0, most: 100 },
];
const demand = 700;

const problem = {
  Q: stations.map(({ rise }, i) => stations.map((_, j) => (i === j ? rise : 0))),
  p: stations.map(({ price }) => price),
  lower: stations.map(({ least }) => least),
  upper: stations.map(({ most }) => most),
  equalities: [{ a: stations.map(() => 1), b: demand }],
};

const { status, x, multipliers } = interiorPoint().solve(problem);
stations.forEach(({ name }, i) => console.log(`${name}: ${x[i].toFixed(1)} MW`));
// The equality's multiplier is minus the cost of one more megawatt.
console.log(`marginal price: ${(-multipliers[0]).toFixed(2)}`);

assert.equal(status, 'optimal');
assert.deepEqual(Array.from(x, Math.round), [200, 400, 100, 0]);
assert(certify(problem, x).kktGap < 1e-8);

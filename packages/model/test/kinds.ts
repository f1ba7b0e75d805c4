import {
  defineKernel,
  laplacian,
  linear,
  normalize,
  polynomial,
  precomputed,
  product,
  rbf,
  scale,
  sigmoid,
  sum,
} from '@svm/kernels';
import { fromParts, nuSvc, nuSvr, oneClass, svc, svr, toParts } from '../src/index.js';
import { blobs, sparse } from './data.js';

export const shared = defineKernel(
  'shared',
  (a, b, { power }) => [...a].filter((x) => b.has(x)).length ** power,
  {
    params: { power: 1 },
    encode: (set) => [...set],
    decode: (saved) => new Set(saved),
  },
);

/** A small model of each kind that the format can hold, with rows to ask it about. */
export function modelKinds() {
  const { X, y, target } = blobs(12, { classes: 3, apart: 3 });
  const names = y.map((label) => ['ant', 'bee', 'cow'][label]);
  const flags = y.map((label) => label === 1);
  const gram = X.map((a) => X.map((b) => rbf({ gamma: 0.2 }).evaluate(a, b)));
  const words = ['ant', 'tan', 'nap', 'bee', 'web', 'ebb'];
  const combined = sum(scale(rbf(), 2), product(laplacian(), normalize(linear())));
  const wide = { ...sparse(X), cols: 500 };
  const calibrated = svc({ probability: true }).fit(X, names);
  const rows = X.slice(0, 4);
  return {
    calibrated: [calibrated, rows],
    'hard margin': [svc({ C: Infinity, standardize: true }).fit(X, flags), rows],
    'one-vs-rest': [
      svc({ multiclass: 'ovr', probability: true, kernel: polynomial() }).fit(X, y),
      rows,
    ],
    'sparse nu-svc': [nuSvc().fit(sparse(X.map((row) => row.map(Math.round))), y), rows],
    'weighted svr': [svr({ kernel: sigmoid() }).fit(X, target, { sampleWeight: y }), rows],
    'combined nu-svr': [nuSvr({ kernel: combined }).fit(X, target), rows],
    'one-class': [oneClass({ nu: 0.3 }).fit(X), rows],
    linear: [svc({ kernel: linear() }).fit(X, names), rows],
    'sparse linear': [
      svr({ kernel: linear() }).fit(wide, target),
      [[1, 2, 3, ...Array(497).fill(0)]],
    ],
    precomputed: [svc({ kernel: precomputed() }).fit(gram, flags), gram.slice(0, 4)],
    custom: [
      svc({ kernel: shared }).fit(
        words.map((word) => new Set(word)),
        [0, 0, 0, 1, 1, 1],
      ),
      ['pan', 'wee'],
    ],
    imported: [fromParts({ ...toParts(calibrated), tieOrder: ['cow', 'ant', 'bee'] }), rows],
  };
}

/** All that a model says about some rows. Words stand for the sets of their letters. */
export function answersOf(model, rows) {
  const X = rows.map((row) => (typeof row === 'string' ? new Set(row) : row));
  return {
    predictions: model.predict(X),
    decisions: model.decisionFunction(X),
    probabilities: model.calibrated ? model.predictProba(X) : [],
  };
}

import { dense, toMatrix, toSparse } from '@svm/kernels';
import { expect } from 'vitest';
import { loadModel, nuSvc, nuSvr, oneClass, svc, svr } from '../src/index.js';
import { seededRandom } from '../src/problem/random.js';

export const ESTIMATORS = { svc, nuSvc, svr, nuSvr, oneClass };
export const NAMES = Object.keys(ESTIMATORS);

export function normals(seed) {
  const random = seededRandom(seed);
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Gaussian classes on a circle, in turn, with a smooth regression target. */
export function blobs(rows, { classes = 2, cols = 3, apart = 1.5, seed = 1 } = {}) {
  const normal = normals(seed);
  const y = Array.from({ length: rows }, (_, row) => row % classes);
  const X = y.map((label) => {
    const angle = (2 * Math.PI * label) / classes;
    const centre = [apart * Math.cos(angle), apart * Math.sin(angle)];
    return Array.from({ length: cols }, (_, column) => (centre[column] ?? 0) + normal());
  });
  return { X, y, target: X.map((row) => Math.sin(row[0]) + row[1] / 2 + normal() / 10) };
}

/** Fits any of the five on the answers that it takes. */
export function fitAny(name, options, { X, y, target }, control = {}) {
  const estimator = ESTIMATORS[name](options);
  if (name === 'oneClass') return estimator.fit(X, control);
  return estimator.fit(X, name.endsWith('vr') ? target : y, control);
}

export const sparse = (X) => toSparse(toMatrix(X));
export const single = (X) => dense(Float32Array.from(X.flat()), X.length, X[0].length);
export const reopen = (model, options) => loadModel(JSON.parse(JSON.stringify(model)), options);

export function expectClose(actual, expected, within) {
  const [ours, theirs] = [actual, expected].map((values) => Array.from(values).flat());
  expect(ours).toHaveLength(theirs.length);
  expect(Math.max(...ours.map((value, at) => Math.abs(value - theirs[at])))).toBeLessThan(within);
}

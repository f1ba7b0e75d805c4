// Runs the job in the current folder through the public API. The argument is a thread count.
import { writeFileSync } from 'node:fs';
import { linear, polynomial, rbf, selectRows } from '@svm/kernels';
import { gridSearch, oneClass, svc, svr, tune } from '@svm/model';
import { denseRow } from '../data/rows.js';
import { readJob, type OurResult } from '../job.js';
import { best, perCall, SINGLE_ROWS } from './timing.js';

const job = readJob('.');
const { X, y, test, C, gamma, epsilon, nu, tolerance, folds, grid } = job;
const kernels = {
  linear: linear(),
  rbf: rbf({ gamma }),
  polynomial: polynomial({ gamma, coef0: 1 }),
};
const shared = { kernel: kernels[job.kernel], tolerance, threads: Number(process.argv[2]) };

const [fit, { model, search }] = best(() => {
  if (job.type === 'one-class') return { model: oneClass({ ...shared, nu }).fit(X) };
  if (job.type === 'svr') return { model: svr({ ...shared, C, epsilon }).fit(X, y) };
  const search = job.tune
    ? tune(svc({ ...shared, kernel: rbf() }), X, y, { folds })
    : grid && gridSearch(svc(shared), grid, X, y, { folds });
  return { model: search?.model ?? svc({ ...shared, C }).fit(X, y), search };
});
const [predict, predictions] = best(() => model.predict(test));
const rows = Array.from({ length: Math.min(test.rows, SINGLE_ROWS) }, (_, row) => row);
const predictOne =
  test.kind === 'dense'
    ? perCall(
        rows.map((row) => denseRow(test, row)),
        (row) => model.predictOne(row),
      )
    : perCall(
        rows.map((row) => selectRows(test, [row])),
        (row) => model.predict(row),
      );

type Point = NonNullable<OurResult['best']>;
const result: OurResult = {
  fit,
  predict,
  predictOne,
  peakMB: process.resourceUsage().maxRSS / 1024,
  predictions: Array.from(predictions),
  machines: model.machines.map(({ classes, support, coef, bias }) => ({
    classes,
    support: Array.from(support),
    coef: Array.from(coef),
    bias,
  })),
  best: search?.best.params as Point | undefined,
  grid: search?.results.map(({ params, score }) => ({ ...(params as Point), score })),
};
writeFileSync('result.json', JSON.stringify(result));

import { rbf } from '@svm/kernels';
import { loadModel, svc } from '@svm/model';

/** Points inside and outside a sphere. */
function sphere(rows, columns) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const X = Array.from({ length: rows }, () => Array.from({ length: columns }, random));
  const isInside = (row) => row.reduce((sum, x) => sum + (x - 0.5) ** 2, 0) < columns / 12;
  return { X, y: X.map((row) => (isInside(row) ? 'in' : 'out')) };
}

/** Trains, saves, loads and predicts, both blocking and not. */
export async function scenario() {
  const { X, y } = sphere(500, 4);
  const estimator = svc({ kernel: rbf({ gamma: 2 }), C: 10 });
  const model = estimator.fit(X, y);
  const decide = (fitted) => Array.from(fitted.decisionFunction(X.slice(0, 50)));
  return {
    status: model.report.status,
    path: model.report.path,
    accuracy: model.score(X, y),
    decisions: decide(model),
    reloaded: decide(loadModel(JSON.parse(JSON.stringify(model)))),
    awaited: decide(await estimator.fitAsync(X, y)),
  };
}

/** Makes a fit worth sharing, up to `attempts` times since no fit waits for a worker to start. */
export async function sharedFit(attempts) {
  const { X, y } = sphere(4000, 64);
  const fit = (threads) => svc({ C: 10, threads }).fitAsync(X, y);
  let model = await fit(2);
  while (--attempts > 0 && model.report.path.threads === 1) model = await fit(2);
  const bits = ({ machines: [{ coef, bias }] }) => [...coef, bias].join();
  return { path: model.report.path, sameAsOneThread: bits(model) === bits(await fit(1)) };
}

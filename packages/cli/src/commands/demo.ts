import { linear, polynomial, rbf, sigmoid } from '@svm/kernels';
import { svc } from '@svm/model';
import { aligned, percent } from '../terminal/format.js';
import { drawPlane } from '../terminal/plane.js';
import { paint, print, toJson } from '../terminal/print.js';
import { describeModel } from '../terminal/summary.js';

const ROWS = 400;
const C = 10;

/** Two interleaved half moons with noise, from a fixed seed, on axes of very different scales. */
function moons(): { X: number[][]; y: string[] } {
  let state = 2024;
  const uniform = (): number => (state = (state * 48271) % 2147483647) / 2147483647;
  const noise = (): number =>
    0.17 * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const y = Array.from({ length: ROWS }, (_, row) => (row % 2 ? 'upper' : 'lower'));
  const X = y.map((moon) => {
    const angle = Math.PI * uniform();
    const [across, up] =
      moon === 'upper'
        ? [Math.cos(angle), Math.sin(angle)]
        : [1 - Math.cos(angle), 0.5 - Math.sin(angle)];
    return [100 * (across + noise()), up + noise()];
  });
  return { X, y };
}

export function demo(flags: { json?: boolean }): void {
  const { X, y } = moons();
  const cut = 0.75 * ROWS;
  const kernels = [
    linear(),
    polynomial({ coef0: 1 }),
    rbf({ gamma: 1 }),
    sigmoid({ gamma: 0.1, coef0: -1 }),
  ];
  const fits = kernels.map((kernel) => {
    const model = svc({ kernel, C, standardize: true }).fit(X.slice(0, cut), y.slice(0, cut));
    const accuracy = model.score(X.slice(cut), y.slice(cut));
    return {
      model,
      kernel: kernel.name,
      accuracy,
      supportVectors: describeModel(model).supportVectors,
    };
  });
  if (flags.json)
    return print(toJson({ kernels: fits.map((fit) => ({ ...fit, model: undefined })) }));

  const best = fits.reduce((a, b) => (b.accuracy > a.accuracy ? b : a));
  const { bold } = paint();
  const support = new Set(best.model.machines[0].support);
  const points = X.slice(0, cut).map(([across, up], row) => ({
    across,
    up,
    isPositive: y[row] === best.model.classes[1],
    isSupport: support.has(row),
  }));
  print(
    bold('Two noisy half moons'),
    `Split ${ROWS} points into ${cut} to train on and ${ROWS - cut} to hold out, standardised`,
    `both features by the training points, and fitted each kernel with C = ${C}.`,
    '',
    ...aligned(
      [
        ['kernel', 'held-out accuracy', 'support vectors'],
        ...fits.map((fit) => [fit.kernel, percent(fit.accuracy), String(fit.supportVectors)]),
      ],
      1,
    ),
    '',
    bold(`The decision boundary of the ${best.kernel} kernel`),
    ...drawPlane(points, (grid) => best.model.decisionFunction(grid) as ArrayLike<number>),
    '',
    'Next: svm train your.csv --target COLUMN -o model.json',
  );
}

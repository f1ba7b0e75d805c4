import { ESTIMATOR_NAMES, estimatorParams, kernelParams } from '../compute/recipe.js';
import { SOLVER_NAMES, toRows } from '../compute/recipe.js';
import type { Point } from '../points/points.js';
import type { Settings } from '../state/settings.js';

const fields = (values: Record<string, number | string>): string[] =>
  Object.entries(values).map(([key, value]) =>
    typeof value === 'string' ? `${key}: '${value}'` : `${key}: ${value}`,
  );

/** A program that trains the model on show. `custom` is the source of a kernel function. */
export function planeSnippet(
  settings: Settings,
  points: readonly Point[],
  custom?: string,
): string {
  const { X, y } = toRows(settings, points);
  const estimator = ESTIMATOR_NAMES[settings.type];
  const solver = settings.solver === 'smo' ? undefined : SOLVER_NAMES[settings.solver];
  const params = fields(kernelParams(settings)).join(', ');
  const kernel = custom
    ? `defineKernel('mine', ${custom}\n)`
    : `${settings.kernel}(${params && `{ ${params} }`})`;
  const options = ['kernel', ...fields(estimatorParams(settings))];
  if (solver) options.push(`solver: ${solver}()`);
  const hasTarget = settings.type !== 'one-class';
  return [
    `import { ${custom ? 'defineKernel' : settings.kernel} } from '@svm/kernels';`,
    `import { ${estimator} } from '@svm/model';`,
    ...(solver ? [`import { ${solver} } from '@svm/qp';`] : []),
    '',
    `const X = ${JSON.stringify(X)};`,
    ...(hasTarget ? [`const y = ${JSON.stringify(y)};`] : []),
    '',
    `const kernel = ${kernel};`,
    `const model = ${estimator}({ ${options.join(', ')} }).fit(${hasTarget ? 'X, y' : 'X'});`,
    hasTarget
      ? `console.log('Training score:', model.score(X, y));`
      : 'console.log(model.predict(X));',
    '',
  ].join('\n');
}

import type { FileRequest } from '../../compute/file.js';

/** A program that repeats a training on the visitor's file. */
export function fileSnippet({ file, kernel, options }: FileRequest, isTable: boolean): string {
  const [read, train, module] = isTable
    ? ['readTableAsync', 'trainTable', 'table']
    : ['readLibsvmAsync', 'trainLibsvm', 'formats'];
  const fields = Object.entries(options).map(
    ([key, value]) => `  ${key}: ${JSON.stringify(value)},`,
  );
  return `import { readFileSync, writeFileSync } from 'node:fs';
import { ${kernel} } from '@svm/kernels';
import { ${read}, ${train} } from '@svm/model/${module}';

const data = await ${read}(readFileSync(${JSON.stringify(file.name)}));
const { model, cv } = ${train}(data, {
${[`  kernel: ${kernel}(),`, ...fields].join('\n')}
});
if (cv) console.log('Cross-validated score:', cv.score);
writeFileSync(${JSON.stringify(modelName(file))}, JSON.stringify(model));
`;
}

export const modelName = (file: File): string => `${file.name.split('.')[0] || 'data'}.model.json`;

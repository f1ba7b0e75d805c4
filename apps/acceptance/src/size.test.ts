import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, inject, test } from 'vitest';

const SOLVERS_AND_PARSERS = /@svm\/(smo|qp)|papaparse|dist\/(table|formats)/;

/** A page's code, its gzipped size, and the files that have code in it. */
async function bundle(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: inject('project') },
    ...{ bundle: true, minify: true, format: 'esm', write: false, metafile: true },
  });
  const code = outputFiles[0].text;
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
  return { code, kB: gzipSync(code, { level: 9 }).length / 1000, used: used.join() };
}

test('a page that predicts in plain JavaScript has no engine, and is under 20 kB', async () => {
  const { code, kB, used } = await bundle(`export { loadModel } from '@svm/model/predict';`);
  expect(code).not.toMatch(/WebAssembly|Worker|parseInt/);
  expect(used).not.toMatch(SOLVERS_AND_PARSERS);
  expect(kB).toBeLessThan(20);
});

test('a page that predicts with SIMD has no solver and no parser, and is under 31 kB', async () => {
  const { code, kB, used } = await bundle(`export { loadModel } from '@svm/model';`);
  expect(code).toContain('WebAssembly');
  expect(used).not.toMatch(SOLVERS_AND_PARSERS);
  expect(kB).toBeLessThan(31);
});

test.each([
  ['svc', 60],
  ['svc, loadModel', 63],
])('a page that trains with %s is under %i kB', async (names, limit) => {
  const { kB, used } = await bundle(`
    export { rbf } from '@svm/kernels';
    export { ${names} } from '@svm/model';`);
  expect(used).toContain('@svm/smo');
  expect(kB).toBeLessThan(limit);
});

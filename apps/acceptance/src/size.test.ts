import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, inject, test } from 'vitest';

/** The gzipped size of a page that uses `names`, and the packages that have code in it. */
async function bundle(names) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export { ${names} } from '@svm/model';`, resolveDir: inject('project') },
    ...{ bundle: true, minify: true, format: 'esm', write: false, metafile: true },
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
  return { kB: gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000, used: used.join() };
}

test('a page that only predicts has no solver and no parser, and is under 28 kB', async () => {
  const { kB, used } = await bundle('loadModel');
  expect(used).toContain('@svm/kernels');
  expect(used).not.toMatch(/@svm\/(smo|qp)|papaparse|dist\/(table|formats)/);
  expect(kB).toBeLessThan(28);
});

test('a page that trains is under 60 kB', async () => {
  const { kB, used } = await bundle('svc');
  expect(used).toContain('@svm/smo');
  expect(kB).toBeLessThan(60);
});

import { delimiter, join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, inject, test } from 'vitest';
import { expectSameAnswers, outcomeOf } from './support/outcome.js';
import { run, tool } from './support/project.js';

const project = inject('project');
const reference = await outcomeOf(project, 'node', 'main.js');
const nodes = [process.execPath, ...(process.env.SVM_NODES?.split(delimiter) ?? [])];
const SHARED = { path: { simd: true, threads: 2 }, sameAsOneThread: true };

describe.each(nodes)('under %s', (node) => {
  test.each(['main.js', 'in-worker.js'])('%s trains on SIMD and threads', async (script) => {
    expectSameAnswers(await outcomeOf(project, node, script), reference);
    expect(await outcomeOf(project, node, script, '20')).toEqual(SHARED);
  });

  test('without WebAssembly the answers are the same', async () => {
    const remove = 'data:text/javascript,delete globalThis.WebAssembly';
    const outcome = await outcomeOf(project, node, '--import', remove, 'main.js');
    expectSameAnswers(outcome, reference);
    expect(outcome.path).toEqual({ simd: false, threads: 1 });
  });

  test('with workers forbidden the answers are the same', async () => {
    const isOld = (await run(project, node, '--version')).startsWith('v20');
    const flags = [isOld ? '--experimental-permission' : '--permission', '--allow-fs-read=*'];
    const outcome = await outcomeOf(project, node, ...flags, 'main.js', '2');
    expect(outcome).toEqual({ ...SHARED, path: { simd: true, threads: 1 } });
  });

  test('CommonJS can require it', async () => {
    const script = "require('@svm/model').svc().fit([[0], [1]], ['a', 'b']).predictOne([1])";
    expect(await run(project, node, '--print', script)).toBe('b\n');
  });
});

test.each(['esm', 'cjs'])('esbuild bundles it for Node as %s', async (format) => {
  const outfile = join(inject('scratch'), format === 'esm' ? 'bundle.mjs' : 'bundle.cjs');
  const options = { bundle: true, minify: true, platform: 'node', format, outfile };
  const { warnings } = await build({ ...options, entryPoints: [join(project, 'main.js')] });
  expect(warnings).toEqual([]);
  expectSameAnswers(await outcomeOf(project, 'node', outfile), reference);
  expect(await outcomeOf(project, 'node', outfile, '20')).toEqual(SHARED);
});

// Like Jest, the second pool runs tests in another realm, where `instanceof` fails.
test.each(['forks', 'vmThreads'])('it runs under Vitest with the %s pool', async (pool) => {
  const flags = ['--globals', `--pool=${pool}`, '--reporter=json', '--testTimeout=60000'];
  const output = await run(project, tool('vitest'), 'run', ...flags);
  expect(JSON.parse(output)).toMatchObject({ numPassedTests: 1, numFailedTests: 0 });
});

import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as vite from 'vite';
import { afterAll, expect, inject, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import { launch, serve, visit } from './support/chromium.js';
import { expectSameAnswers, outcomeOf } from './support/outcome.js';

const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const policy = (rules) => ({ ...ISOLATED, 'Content-Security-Policy': rules });

const project = inject('project');
const reference = await outcomeOf(project, 'node', 'main.js');
const settings = { root: project, configFile: false, logLevel: 'warn' };
const built = join(inject('scratch'), 'vite');
await vite.build({ ...settings, build: { outDir: built, emptyOutDir: true } });
const browser = await launch();
afterAll(() => browser.close());

async function expectToTrain(url, path) {
  const outcome = await visit(browser, url);
  expectSameAnswers(outcome, reference);
  expect(outcome.path.simd).toBe(path.simd);
  if (!path.simd) return expect(outcome.path).toEqual(path);
  const attempts = path.threads > 1 ? 20 : 2;
  const shared = await visit(browser, `${url}?attempts=${attempts}`);
  expect(shared).toEqual({ path, sameAsOneThread: true });
}

test.each([
  ['no headers', {}, { simd: true, threads: 1 }],
  ['cross-origin isolation', ISOLATED, { simd: true, threads: 2 }],
  ['a strict CSP', policy("default-src 'self'"), { simd: false, threads: 1 }],
  [
    'a CSP that forbids workers',
    policy("default-src 'self' 'wasm-unsafe-eval'"),
    { simd: true, threads: 1 },
  ],
  [
    'a CSP that allows both',
    policy("default-src 'self' 'wasm-unsafe-eval'; worker-src blob:"),
    { simd: true, threads: 2 },
  ],
])('a Vite build trains with %s', async (_name, headers, path) => {
  await expectToTrain(await serve(built, headers), path);
});

test("it trains through Vite's development server", async () => {
  const server = await vite.createServer({ ...settings, server: { headers: ISOLATED, port: 0 } });
  onTestFinished(() => server.close());
  await server.listen();
  await expectToTrain(server.resolvedUrls.local[0], { simd: true, threads: 2 });
});

test('a webpack build trains, with no configuration and no warning', async () => {
  const output = { path: join(inject('scratch'), 'webpack'), filename: 'page.js' };
  const config = { mode: 'production', context: project, entry: './page.js', output };
  const { errors, warnings } = (await promisify(webpack)(config)).toJson('errors-warnings');
  expect([...errors, ...warnings]).toEqual([]);
  copyFileSync(join(project, 'index.html'), join(output.path, 'index.html'));
  await expectToTrain(await serve(output.path, ISOLATED), { simd: true, threads: 2 });
});

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { generate } from '../src/points/generate.js';
import { APP, chromiumPath, copyCode, DIST, figure, launch } from './harness.js';
import { numeric, onScreen, runProgram, settled } from './harness.js';

const skipped = !chromiumPath && !process.env.CI;
if (skipped) {
  process.stderr.write(
    "Skipped the playground's end-to-end tests: there is no Chromium on PATH or in CHROMIUM_PATH.\n",
  );
}

const poll = (read) => expect.poll(read, { timeout: 20_000 });
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const alertOf = (page) => page.getByRole('alert').innerText();
const pixels = (page) => page.getByRole('application').evaluate((canvas) => canvas.toDataURL());
const editsOf = (page) =>
  JSON.parse(new URLSearchParams(new URL(page.url()).hash.slice(1)).get('edits'));
async function choose(page, label, value) {
  await page.getByLabel(label, { exact: true }).selectOption(value);
  await settled(page);
}

describe.skipIf(skipped)('the playground in Chromium', () => {
  let site, folder;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'svm-playground-'));
    site = await launch();
  });
  afterEach(async () => {
    await site.closePages();
    expect(site.faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await site?.close();
    rmSync(folder, { recursive: true });
  });

  describe('Explore', () => {
    test('opens trained, within its script budget, and copies a program with the same score', async () => {
      const page = await site.open();
      await settled(page);
      expect(await numeric(page, 'Held-out accuracy')).toBeGreaterThan(90);
      expect(await numeric(page, 'Dual objective')).toBeCloseTo(
        await numeric(page, 'Primal objective'),
        1,
      );

      const fetched = await page.evaluate(() =>
        performance.getEntriesByType('resource').map(({ name }) => name),
      );
      const scripts = new Set([...fetched, ...page.workers().map((worker) => worker.url())]);
      const sizes = [...scripts]
        .filter((url) => url.endsWith('.js'))
        .map((url) => gzipSync(readFileSync(join(DIST, 'assets', basename(url)))).length);
      expect(sizes.length).toBeGreaterThan(1);
      expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);

      const printed = runProgram(await copyCode(page));
      expect(100 * printed.split(':')[1]).toBeCloseTo(await numeric(page, 'Training accuracy'), 1);

      await page.getByRole('button', { name: /^C 100, gamma 100:/ }).click();
      await poll(() => numeric(page, 'Held-out accuracy')).toBeLessThan(90);
      await poll(() => page.url()).toContain('C=100&gamma=100');
      const overfitted = await figure(page, 'Dual objective');
      await page.reload();
      expect(await figure(page, 'Dual objective')).toBe(overfitted);
    });

    test('trains every set, formulation and kernel, and its solvers agree', async () => {
      const page = await site.open('#size=60');
      await settled(page);
      const objective = await numeric(page, 'Dual objective');
      for (const solver of ['interior-point', 'projected-gradient', 'smo']) {
        await choose(page, 'Solver', solver);
        expect(await numeric(page, 'Dual objective')).toBeCloseTo(objective, 1);
      }
      for (const label of ['Data set', 'Formulation', 'Kernel']) {
        const options = page.getByLabel(label, { exact: true }).locator('option');
        for (const value of await options.evaluateAll((all) => all.map(({ value }) => value))) {
          await choose(page, label, value);
          expect(await page.getByRole('alert').allInnerTexts(), value).toEqual([]);
          expect(await figure(page, 'Status'), value).toBe('optimal');
        }
      }
    });

    test('adds, drags, inspects and deletes points by mouse and keyboard', async () => {
      const page = await site.open('#dataset=separable&size=20&kernel=linear');
      await settled(page);
      await press(page, 'Add A');
      await page.mouse.click(...(await onScreen(page, -2.7, -2.7)));
      await poll(() => figure(page, 'KKT case')).toBe('α = 0');
      const before = await pixels(page);
      await page.mouse.down();
      await page.mouse.move(...(await onScreen(page, 2.5, 2.5)), { steps: 5 });
      await page.mouse.up();
      await poll(() => figure(page, 'KKT case')).toBe('α = C');
      expect(await numeric(page, 'Slack ξ')).toBeGreaterThan(1);
      expect(await pixels(page)).not.toBe(before);
      await page.keyboard.press('ArrowLeft');
      await poll(() => editsOf(page)?.[20][0]).toBeCloseTo(2.4, 1);
      await page.keyboard.press('Delete');
      await poll(() => numeric(page, 'Training accuracy')).toBe(100);
    });

    test('drags by touch at 390 px, and no part scrolls sideways', async () => {
      const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, colorScheme: 'dark' };
      const page = await site.open('#size=20&edits={"20":[2.5,2.5,0]}', phone);
      await settled(page);
      const device = await page.context().newCDPSession(page);
      for (const [type, height] of [
        ['touchStart', 2.5],
        ['touchMove', 1],
        ['touchMove', -2],
        ['touchEnd', -2],
      ]) {
        const [x, y] = await onScreen(page, 2.5, height);
        await device.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
      }
      await poll(() => editsOf(page)[20][1]).toBeCloseTo(-2, 1);
      const parts = {
        Learn: 'Try it',
        'Your kernel': 'Result',
        'Your data': 'File',
        Explore: 'Model',
      };
      for (const [name, region] of Object.entries(parts)) {
        await page.getByRole('link', { name }).click();
        await page.getByRole('region', { name: region }).waitFor();
        expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(390);
      }
    });

    test('trains 5,000 points under isolation, and drops a fit that is overtaken', async () => {
      const page = await site.open('#size=5000&solver=interior-point', { isolated: true });
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
      await choose(page, 'Solver', 'smo');
      expect(await figure(page, 'Status')).toBe('optimal');
      expect(await numeric(page, 'Held-out accuracy')).toBeGreaterThan(90);
    });

    test('keeps what is sound in a damaged link, and says so', async () => {
      const page = await site.open('#dataset=xor&C=-4&kernel=<b>&edits={"1":[');
      expect(await alertOf(page)).toMatch(/damaged: “C”, “kernel”, “edits”/);
      expect(await page.getByLabel('Data set').inputValue()).toBe('xor');
      expect(await figure(page, 'Status')).toBe('optimal');
    });
  });

  test('Learn visits every stop, and steps SMO to the optimum', async () => {
    const page = await site.open('#part=learn');
    const checks = [
      () => poll(() => numeric(page, 'Training accuracy')).toBe(100),
      async () => {
        await page.getByRole('application').press('n');
        expect(await figure(page, 'KKT case')).toContain('α');
      },
      async () => {
        await page.getByLabel('Hard margin').check();
        expect(await alertOf(page)).toMatch(/separa/);
      },
      async () => expect(await numeric(page, 'Duality gap')).toBeCloseTo(0, 1),
      () =>
        page
          .getByRole('img', { name: /squared/ })
          .locator('svg')
          .waitFor(),
      async () => {
        await page.getByRole('slider').press('End');
        await poll(() => numeric(page, 'Held-out accuracy')).toBeLessThan(85);
      },
      async () => {
        expect(await numeric(page, 'Smallest eigenvalue')).toBeLessThan(-0.1);
        await choose(page, 'Kernel', 'rbf');
        await page.getByText('Passes on these points').waitFor();
      },
    ];
    for (const check of checks) {
      await settled(page);
      expect(await page.locator('.katex').count()).toBe(1);
      await check();
      await press(page, 'Next');
    }
    const status = () => page.getByRole('status').innerText();
    await page.getByRole('img', { name: /box/ }).locator('svg').waitFor();
    await press(page, 'Play');
    await poll(status).not.toMatch(/^Step 1 /);
    await press(page, 'Pause');
    const step = page.getByRole('button', { name: 'Step', exact: true });
    while (await step.isEnabled()) await step.press('Enter');
    await poll(status).toMatch(/^Step (\d+) of \1 /);
    expect(Number((await status()).split('gap')[1].replaceAll('−', '-'))).toBeLessThanOrEqual(1e-3);
  });

  describe('Your kernel', () => {
    test('survives faulty code, then trains and checks a sound kernel', async () => {
      const page = await site.open('#part=kernel&size=60');
      async function run(code) {
        await page.getByLabel('Kernel code').fill(code);
        await press(page, 'Run kernel');
        await settled(page);
      }
      await run('(a, b) => {');
      expect(await alertOf(page)).toContain('SyntaxError');
      await run('(a, b) => a[2] * b[2]');
      expect(await alertOf(page)).toContain('returned NaN');
      await run('(a, b) => { for (;;); }');
      expect(await alertOf(page)).toContain('endless loop');
      await press(page, 'Not a kernel');
      await page.getByText('Not a valid kernel').waitFor();
      await run('(a, b) => Math.exp(-Math.hypot(a[0] - b[0], a[1] - b[1])); ');
      await page.getByText('Passes on these points').waitFor();
      const printed = runProgram(await copyCode(page));
      expect(100 * printed.split(':')[1]).toBeCloseTo(await numeric(page, 'Training accuracy'), 0);
    });

    test('runs code from a link only when asked', async () => {
      const code = '(a, b) => { throw new Error("It ran"); }';
      const page = await site.open(`#${new URLSearchParams({ part: 'kernel', code })}`);
      await page.getByText('has not run').waitFor();
      await choose(page, 'Data set', 'xor');
      expect(page.workers()).toEqual([]);
      await press(page, 'Run kernel');
      expect(await alertOf(page)).toContain('It ran');
    });
  });

  describe('Your data', () => {
    const rows = (size) => generate({ dataset: 'circles', size, noise: 0.3, seed: 1 });
    async function give(page, name, lines) {
      writeFileSync(join(folder, name), lines.join('\n'));
      await page.locator('input[type=file]').setInputFiles(join(folder, name));
    }
    async function dropEmptyFile(page) {
      const dataTransfer = await page.evaluateHandle(() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([], 'nothing.csv'));
        return transfer;
      });
      await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
    }
    async function accuracyInCli(page, name) {
      const saving = page.waitForEvent('download');
      await page.getByRole('link', { name: 'Download model' }).click();
      await (await saving).saveAs(join(folder, 'model.json'));
      const cli = [
        join(APP, '../../packages/cli/dist/svm.js'),
        'evaluate',
        'model.json',
        name,
        '--json',
      ];
      return JSON.parse(execFileSync(process.execPath, cli, { cwd: folder, encoding: 'utf8' }))
        .accuracy;
    }

    test('tunes on a CSV file, and gives a model and a program that work', async () => {
      const page = await site.open('#part=data');
      const lines = rows(120).map(([x, y, label]) => `${label ? '<i>ring</i>' : 'core'},${x},${y}`);
      await give(page, 'rings.csv', ['zone,x,y', ...lines]);
      await page.getByLabel('Target').selectOption('zone');
      await press(page, 'Tune');
      const score = await numeric(page, 'Cross-validated accuracy');
      expect(score).toBeGreaterThan(95);
      await page.getByRole('img', { name: 'y against x' }).getByText('<i>ring</i>').waitFor();
      expect(await accuracyInCli(page, 'rings.csv')).toBeGreaterThan(0.95);
      expect(100 * runProgram(await copyCode(page), folder).split(':')[1]).toBeCloseTo(score, 0);
    });

    test('keeps the file, the choices and the model while another part is open', async () => {
      const page = await site.open('#part=data');
      const lines = rows(120).map(([x, y, label]) => `${label ? 'ring' : 'core'},${x},${y}`);
      await give(page, 'kept.csv', ['zone,x,y', ...lines]);
      await page.getByLabel('Target').selectOption('zone');
      await page.getByLabel('Kernel').selectOption('laplacian');
      await press(page, 'Train');

      await page.getByRole('link', { name: 'Explore' }).click();
      await page.getByRole('region', { name: 'File' }).waitFor({ state: 'hidden' });
      expect(await figure(page, 'Status')).toBe('optimal');
      await dropEmptyFile(page);

      await page.getByRole('link', { name: 'Your data' }).click();
      await page.getByRole('heading', { name: 'kept.csv' }).waitFor();
      expect(await page.getByLabel('Target').inputValue()).toBe('zone');
      expect(await page.getByLabel('Kernel').inputValue()).toBe('laplacian');
      await page.getByRole('img', { name: 'y against x' }).getByText('ring').waitFor();
      expect(await accuracyInCli(page, 'kept.csv')).toBeGreaterThan(0.95);
    });

    test('refuses an empty drop, cancels a long search, and trains on a LIBSVM file', async () => {
      const page = await site.open('#part=data');
      await page.getByRole('region', { name: 'File' }).waitFor();
      await dropEmptyFile(page);
      expect(await alertOf(page)).toMatch(/empty|no rows/);

      await give(
        page,
        'long.txt',
        rows(20_000).map(([x, y], row) => `${row % 2} 1:${x} 2:${y}`),
      );
      await press(page, 'Tune');
      await page.getByRole('progressbar').waitFor();
      await press(page, 'Cancel');
      await page.getByRole('progressbar').waitFor({ state: 'detached' });

      await give(
        page,
        'short.txt',
        rows(100).map(([x, y, label]) => `${label} 1:${x} 2:${y}`),
      );
      await press(page, 'Train');
      expect(await numeric(page, 'Rows used')).toBe(100);
      expect(await accuracyInCli(page, 'short.txt')).toBeGreaterThan(0.95);
    });
  });
});

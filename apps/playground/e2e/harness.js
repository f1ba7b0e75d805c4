import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import sirv from 'sirv';

export const APP = fileURLToPath(new URL('..', import.meta.url));
export const DIST = join(APP, 'dist');
const SUB_PATH = '/some/sub-path';

export const chromiumPath =
  process.env.CHROMIUM_PATH ||
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) =>
      (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
    )
    .find((path) => existsSync(path));

/** Serves the built site from a sub-path on loopback. */
async function serve(isolated) {
  const files = sirv(DIST);
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    if (isolated) {
      response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
      response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    }
    files(request, response);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return { server, url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/` };
}

/** A browser and the site. `faults` collects page errors, and requests that fail or leave the site. */
export async function launch() {
  if (!chromiumPath) throw new Error('No Chromium: put it on PATH, or set CHROMIUM_PATH.');
  if (!existsSync(DIST)) throw new Error('The playground is not built: run `pnpm build`.');
  const sites = [await serve(false), await serve(true)];
  const browser = await chromium.launch({ executablePath: chromiumPath });
  const faults = [];
  return {
    faults,
    async open(fragment = '', { isolated = false, ...options } = {}) {
      const { url } = sites[Number(isolated)];
      const page = await browser.newPage({
        viewport: { width: 1360, height: 860 },
        permissions: ['clipboard-read', 'clipboard-write'],
        ...options,
      });
      page.setDefaultTimeout(20_000);
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('request', (request) => {
        const isLocal = request.url().startsWith(url) || /^(blob|data):/.test(request.url());
        if (!isLocal || request.method() !== 'GET') faults.push(`Requested ${request.url()}`);
      });
      await page.goto(url + fragment);
      return page;
    },
    closePages: () => Promise.all(browser.contexts().map((context) => context.close())),
    async close() {
      await browser.close();
      for (const { server } of sites) server.close();
    },
  };
}

/** Waits until the plot has the model of the present settings, and has drawn it. */
export async function settled(page) {
  await page.locator('.plane[aria-busy=false]').waitFor();
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
}

/** The text of a named figure. */
export const figure = (page, name) => page.locator(`dt:text-is("${name}") + dd`).innerText();

export const numeric = async (page, name) =>
  parseFloat((await figure(page, name)).replace('−', '-').replace(',', ''));

/** Where a position in the plane is on the screen. */
export async function onScreen(page, x, y) {
  const box = await page.getByRole('application').boundingBox();
  return [box.x + (box.width * (3 + x)) / 6, box.y + (box.height * (3 - y)) / 6];
}

/** Presses "Copy as code", and gives what reached the clipboard. */
export async function copyCode(page) {
  await page.getByRole('button', { name: 'Copy as code' }).click();
  await page.getByText('Copied.').waitFor();
  await page.getByRole('button', { name: 'Close' }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Runs a program where the packages resolve, with `folder` as its working directory. */
export function runProgram(code, folder = APP) {
  const input = `process.chdir(${JSON.stringify(folder)});\n${code}`;
  return execFileSync(process.execPath, ['--input-type=module'], {
    cwd: APP,
    input,
    encoding: 'utf8',
  });
}

import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Browser } from 'playwright-core';
import sirv from 'sirv';
import { onTestFinished } from 'vitest';

export function launch(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM_PATH || execSync('command -v chromium').toString().trim();
  return chromium.launch({ executablePath });
}

/** Serves a folder until the test ends, and gives its address. */
export async function serve(folder: string, headers: Record<string, string> = {}): Promise<string> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    files(request, response.setHeaders(new Map(Object.entries(headers))));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

/** Opens a page, and gives the JSON that it writes into `<output>`. An uncaught error rejects. */
export async function visit(browser: Browser, url: string): Promise<unknown> {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const failure = new Promise<never>((_, reject) => page.on('pageerror', reject));
  const output = page
    .goto(url)
    .then(() => page.locator('output').textContent({ timeout: 120_000 }));
  return JSON.parse((await Promise.race([output, failure]))!);
}

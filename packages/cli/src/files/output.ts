import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { aboutFile, STANDARD_STREAM } from './input.js';
import { statusOf } from './status.js';

/** Refuses, before any work is done, outputs that cannot be written or that would destroy an input. */
export async function checkOutputs(
  outputs: readonly (string | undefined)[],
  inputs: readonly (string | undefined)[],
): Promise<void> {
  const taken = new Set<string>();
  for (const path of outputs) {
    if (path === undefined || path === STANDARD_STREAM) continue;
    await aboutFile(path, () => {
      const existing = statusOf(path);
      if (existing?.isDirectory() || /[/\\]$|^$/.test(path))
        throw new Error('Name a file, not a folder.');
      if (existing && !existing.isFile()) return;
      for (const input of inputs) {
        const other =
          input === undefined ? undefined : statusOf(input === STANDARD_STREAM ? 0 : input);
        if (existing && other?.ino === existing.ino && other.dev === existing.dev) {
          throw new Error('This is an input of the command. Choose another name for the output.');
        }
      }
      const target = existing ? fs.realpathSync(path) : resolve(path);
      if (taken.has(target)) throw new Error('Two outputs have this name.');
      taken.add(target);
      if (existing) fs.accessSync(target, fs.constants.W_OK);
      fs.accessSync(dirname(target), fs.constants.W_OK);
    });
  }
}

/** Writes a file whole or not at all. A name that ends in `.gz` is gzipped. */
export async function writeOutput(path: string, text: string): Promise<void> {
  if (path === STANDARD_STREAM) return void process.stdout.write(text);
  const contents = /\.gz$/i.test(path) ? (await import('node:zlib')).gzipSync(text) : text;
  await aboutFile(path, async () => {
    const existing = statusOf(path);
    // A device or a pipe must be written to, not replaced.
    if (existing && !existing.isFile()) return fs.writeFileSync(path, contents);
    const target = existing ? fs.realpathSync(path) : path;
    const draft = join(dirname(target), `.${basename(target).slice(0, 50)}.${process.pid}.tmp`);
    await uninterrupted(() => {
      try {
        fs.writeFileSync(draft, contents, {
          mode: existing && Number(existing.mode & 0o777n),
          flag: 'wx',
        });
        fs.renameSync(draft, target);
      } catch (error) {
        fs.rmSync(draft, { force: true });
        throw error;
      }
    });
  });
}

/**
 * Holds Ctrl-C back for a moment, so that no draft is left behind. At all other times nothing listens
 * for it, which is what lets it end the process in the middle of a blocking fit.
 */
async function uninterrupted(work: () => void): Promise<void> {
  const stop = (): never => process.exit(130);
  process.on('SIGINT', stop);
  try {
    work();
  } finally {
    // Signals are delivered between two turns of the event loop.
    for (let turn = 0; turn < 2; turn++) await new Promise(setImmediate);
    process.off('SIGINT', stop);
  }
}

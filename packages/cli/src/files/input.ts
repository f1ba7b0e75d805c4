import { checkFileSize, isGzip, MAX_FILE_BYTES } from '@svm/model/formats';
import { createReadStream, readFileSync } from 'node:fs';
import { statusOf } from './status.js';

/** The name that stands for standard input or output. */
export const STANDARD_STREAM = '-';

/** Reads a file or standard input, unpacks it if it is gzipped, and parses it. Errors name the file. */
export async function readInput<T>(
  path: string,
  parse: (bytes: Uint8Array) => T | Promise<T>,
): Promise<T> {
  return aboutFile(path, async () => {
    const status = path === STANDARD_STREAM ? undefined : statusOf(path);
    checkFileSize(Number(status?.size ?? 0));
    const bytes = status?.isFile() ? readFileSync(path) : await readStream(path);
    return parse(isGzip(bytes) ? await gunzip(bytes) : bytes);
  });
}

async function readStream(path: string): Promise<Buffer> {
  if (path === STANDARD_STREAM && process.stdin.isTTY) {
    throw new Error('Nothing is piped in. Name a file, or pipe one.');
  }
  const stream = path === STANDARD_STREAM ? process.stdin : createReadStream(path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    checkFileSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function gunzip(bytes: Buffer): Promise<Buffer> {
  const { gunzipSync } = await import('node:zlib');
  // The trailer states the size, so one piece usually holds it all; deflate shrinks 1032-fold at most.
  const stated = Math.min(bytes.readUInt32LE(Math.max(bytes.length - 4, 0)), 1032 * bytes.length);
  const chunkSize = Math.max(2 ** 16, Math.min(stated + 1, MAX_FILE_BYTES));
  try {
    return gunzipSync(bytes, { chunkSize, maxOutputLength: MAX_FILE_BYTES });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') checkFileSize(Infinity);
    throw new Error('The gzip data is damaged or cut short.', { cause });
  }
}

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: 'No such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  ENOTDIR: 'A part of this path is not a folder.',
  EACCES: 'Permission denied.',
  ENOSPC: 'The disk is full.',
};

/** Runs work that concerns one file, and puts the file's name before any error. */
export async function aboutFile<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const { code = '', message = String(cause) } = cause as Partial<NodeJS.ErrnoException>;
    const name = path === STANDARD_STREAM ? 'standard input' : path;
    throw new Error(`${name}: ${SYSTEM_ERRORS[code] ?? message}`, { cause });
  }
}

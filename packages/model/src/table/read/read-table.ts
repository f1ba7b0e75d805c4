import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { drain, drainAsync, type Steps } from '@svm/kernels/runtime';
import { decompress, plainBytes, type FileContents } from '../../formats/bytes.js';
import type { Spelling, Table } from '../table.js';
import { readDelimited } from './delimited.js';
import { isJson, readJson } from './json.js';

/**
 * Reads CSV, TSV, JSON Lines or a JSON array of records, in UTF-8, UTF-16 or Windows-1252. The
 * contents decide the format, the separator and the header row.
 */
export function readTable(contents: FileContents, spelling: Spelling = {}): Table {
  return drain(tableSteps(contents, spelling));
}

/** `readTable` that also takes gzipped contents, and leaves the calling thread responsive. */
export async function readTableAsync(
  contents: FileContents,
  { signal, ...spelling }: Spelling & { readonly signal?: AbortSignal } = {},
): Promise<Table> {
  return drainAsync(tableSteps(await decompress(contents), spelling), signal);
}

function* tableSteps(contents: FileContents, spelling: Spelling): Steps<Table> {
  const bytes = plainBytes(contents);
  const decoded = decode(bytes);
  checkIsText(decoded.slice(0, 2000));
  const text = decoded.replace(/\r\n?/g, '\n').replaceAll('\0', '');
  const table = yield* (isJson(text) ? readJson : readDelimited)(text, spelling);
  if (table.rows === 0) throw new RangeError('The table has a header and no rows.');
  return table;
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // A byte-order mark overrides the encoding that is named.
    return legacyHookDecode(bytes, 'windows-1252');
  }
}

function checkIsText(start: string): void {
  if (start.startsWith('PK\x03\x04') || start.startsWith('ÐÏ\x11à')) {
    throw new RangeError('This is a workbook or a zip archive: save or unpack it as CSV.');
  }
  // eslint-disable-next-line no-control-regex -- control characters mark a binary file
  if ((start.match(/[\x01-\x08\x0e-\x1a]/g)?.length ?? 0) > start.length / 50) {
    throw new RangeError('This is a binary file: save it as CSV or JSON Lines.');
  }
  if (/^(\0[^\0]){4}|^([^\0]\0){4}|^(\0{2,3}[^\0]){2}/.test(start)) {
    throw new RangeError('This is UTF-32, or UTF-16 without a byte-order mark: save it as UTF-8.');
  }
}

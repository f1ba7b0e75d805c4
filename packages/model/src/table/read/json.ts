import type { Steps } from '@svm/kernels/runtime';
import { recordTable, type Spelling, type Table } from '../table.js';

/** Whether the text opens as JSON Lines or as a JSON array of records. */
export function isJson(text: string): boolean {
  return /^\s*(\[\s*)?\{\s*["}]/.test(text.slice(0, 1000));
}

/** Reads JSON Lines, or one JSON array of records. */
export function* readJson(text: string, spelling: Spelling): Steps<Table> {
  if (text.trimStart().startsWith('[')) {
    return recordTable(
      parse(text, 'The file') as unknown[],
      spelling,
      (row) => `Record ${row + 1}`,
    );
  }
  const records: unknown[] = [];
  const lines: number[] = [];
  for (const [at, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    records.push(parse(line, `Line ${at + 1}`));
    lines.push(at + 1);
    if (at % 256 === 0) yield;
  }
  return recordTable(records, spelling, (row) => `Line ${lines[row]}`);
}

function parse(json: string, place: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    // Python writes a missing number as a bare NaN, which JSON does not have.
    const mended = json.replace(/"(?:[^"\\]|\\.)*"|\bNaN\b/g, (token) =>
      token === 'NaN' ? 'null' : token,
    );
    if (mended !== json) return parse(mended, place);
    throw new RangeError(`${place} is not valid JSON: ${(cause as Error).message}.`, { cause });
  }
}

import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { isLibsvmData, readLibsvm, readLibsvmAsync } from './data.js';

function rowsOf({ X }) {
  return Array.from({ length: X.rows }, (_, row) => {
    const values = new Array(X.cols).fill(0);
    for (let at = X.indptr[row]; at < X.indptr[row + 1]; at++) values[X.indices[at]] = X.values[at];
    return values;
  });
}

const CLEAN = '+1 1:0.5 3:-2\n-1\n2.5 2:1e-3\n';
const ROWS = [
  [0.5, 0, -2],
  [0, 0, 0],
  [0, 0.001, 0],
];

describe('LIBSVM data', () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      'old Mac line ends': CLEAN.replaceAll('\n', '\r'),
      'no last line end': CLEAN.trimEnd(),
      'comments and blank lines': `# made today: 1:2\n\n${CLEAN.replaceAll('\n', ' # 9:9\n \n')}`,
      'query ids': '+1 qid:7 1:0.5 3:-2\n-1 qid:7\n2.5 qid:8 2:1e-3\n',
      'index 0': '+1 0:0.5 2:-2\n-1\n2.5 1:1e-3\n',
      'tabs and any order': '+1\t3:-2\t1:.5\n-1 \n2.5 2:1E-3\n',
      'a byte-order mark': `\ufeff${CLEAN}`,
      'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    }),
  )('reads %s', (_, contents) => {
    const data = readLibsvm(contents);
    expect([rowsOf(data), data.y, isLibsvmData(contents)]).toEqual([ROWS, [1, -1, 2.5], true]);
  });

  it('reads gzip in the async form', async () => {
    expect(rowsOf(await readLibsvmAsync(gzipSync(CLEAN)))).toEqual(ROWS);
  });

  it('reads rows without labels', () => {
    expect(readLibsvm('1:2\n2:3\n')).toMatchObject({ y: undefined, X: { rows: 2 } });
  });

  it('numbers the columns of rows to predict as in training', () => {
    expect(rowsOf(readLibsvm('1 1:5\n', { firstIndex: 0 }))).toEqual([[0, 5]]);
    expect(rowsOf(readLibsvm('1 0:7 1:5\n', { firstIndex: 1, cols: 2 }))).toEqual([[5, 0, 7]]);
  });

  it.each([
    ['1 1:1\n1 2:0,5\n', /Line 2: the value "0,5"/],
    ['1,2 1:1\n', /Line 1: the label "1,2"/],
    ['1 1:1\r\n\r\ncat 1:1\r\n', /Line 3: the label "cat"/],
    ['1 1:nan\n', /"nan" is not a finite number/],
    ['1 1:1e999\n', /not a finite number/],
    ['1 1:0x10\n', /not a finite number/],
    ['1 1:\n', /Line 1: the value ""/],
    ['1 1:1 2\n', /expected index:value, found "2"/],
    ['1 -1:1\n', /expected index:value/],
    ['1 2:1 2:3\n', /index 2 appears twice/],
    ['1 99999999999:1\n', /past the limit/],
    ['# nothing\n', /empty/],
  ])('refuses %j, with the cause and the line', (contents, cause) => {
    expect(() => readLibsvm(contents)).toThrow(cause);
  });

  it.each(['a,b\n1,2\n', 'n\ttime\n1\t10:30\n', '{"1":2}\n', 'Exported 10:30\na,b\n'])(
    'does not take the table %j for LIBSVM data',
    (contents) => expect(isLibsvmData(contents)).toBe(false),
  );
});

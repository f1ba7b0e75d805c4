import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { rawColumn } from '../columns/numeric.js';
import { typeColumn } from '../columns/typing.js';
import { findColumn } from '../table.js';
import { readTable, readTableAsync } from './read-table.js';

const CLEAN = 'café,mass,site\na,1.5,"x, y"\nb,-2,€\na,NA,€\nb,4000.25,"x, y"\n';
const LINES = CLEAN.trimEnd().split('\n');
const SEMICOLONS = 'café;mass;site\na;1,5;x, y\nb;-2;€\na;;€\nb;4.000,25;x, y\n';

function meaning(table) {
  return ['café', 'mass', 'site'].map((name) => {
    const { values } = typeColumn(rawColumn(table, findColumn(table, name)), false).column;
    return values.codes ? Array.from(values.codes, (code) => values.keys[code]) : [...values];
  });
}

const EXPECTED = [
  ['a', 'b', 'a', 'b'],
  [1.5, -2, NaN, 4000.25],
  ['x, y', '€', '€', 'x, y'],
];

describe('a table as people save it', () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      'a byte-order mark': `\ufeff${CLEAN}`,
      'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
      'Windows-1252': Buffer.from(CLEAN.replaceAll('€', '\x80'), 'latin1'),
      'separate accents': CLEAN.normalize('NFD'),
      CRLF: LINES.join('\r\n'),
      'mixed line ends': CLEAN.replace('\n', '\r').replace('\n', '\r\n'),
      'empty rows': `\n${LINES.join('\n  \n,,\n')}`,
      'a title': `Survey, spring\n\n${CLEAN}`,
      'a padded title and group names': `Survey,,\n,,\nWho,,Where\n${CLEAN}`,
      'export details': `# Exported: 2024-01-01\n# By: lab\n${CLEAN}`,
      'a totals row': `${CLEAN}Total,3999.75,\n`,
      'a code fence': `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      'semicolons and decimal commas': SEMICOLONS,
      'a title above semicolons': `Survey, spring\n${SEMICOLONS}`,
      "Excel's separator line": `sep=;\n${SEMICOLONS}`,
      tabs: SEMICOLONS.replaceAll(';', '\t'),
      'spaces after separators': CLEAN.replace(/,(?! )/g, ', '),
      'trailing separators': LINES.join(',\n'),
      'letter case': CLEAN.replace('café,mass', ' CAFÉ ,Mass').replace('\nb', '\n B '),
      'a spreadsheet error': CLEAN.replace('NA', '#DIV/0!'),
      'money and thousands': CLEAN.replace('4000.25', '"$4,000.25"').replace('-2', '(2)'),
      "R's row labels": LINES.map((line, at) => (at ? `${at},${line}` : line)).join('\n'),
      'JSON Lines': EXPECTED[0]
        .map((café, at) => JSON.stringify({ café, mass: EXPECTED[1][at], site: EXPECTED[2][at] }))
        .join('\n')
        .replace('null', 'NaN'),
    }),
  )('reads %s', (_, contents) => {
    expect(meaning(readTable(contents))).toEqual(EXPECTED);
  });

  it('reads gzip in the async form', async () => {
    expect(meaning(await readTableAsync(gzipSync(CLEAN)))).toEqual(EXPECTED);
    await expect(readTableAsync(gzipSync(CLEAN).subarray(0, 30))).rejects.toThrow(/cut short/);
  });

  it('names the columns of a file without a header, and loses no row', () => {
    const table = readTable('5.1,3.5,setosa\n4.9,3,setosa\n');
    expect([table.names, table.rows]).toEqual([['column1', 'column2', 'column3'], 2]);
    expect(readTable('0,1,2,label\n5,3,1,a\n4,3,1,b\n').names).toEqual(['0', '1', '2', 'label']);
  });

  it('keeps a first row that is mostly empty', () => {
    expect(readTable('a,b,c,d\nx,,,\ny,1,2,3\nz,4,5,6\n').rows).toBe(3);
    expect(readTable('a,b,c\nx,,\ny,p,q\n').rows).toBe(2);
  });

  it('counts lines across batches and quoted line breaks', () => {
    const table = readTable(`a,b\n${`1,"${'two\nlines'.repeat(3)}"\n`.repeat(40_000)}`);
    expect([table.rows, table.place(39_999)]).toEqual([40_000, `Line ${2 + 4 * 39_999}`]);
    expect(new Set(table.cells(1)).size).toBe(1);
  });

  it.each([
    ['', /empty/],
    ['a,b\n', /header and no rows/],
    ['a,b,c\n1,2,3\n\n4,5\n6,7,8\n', /Line 4: expected 3 cells.*found 2/],
    ['a,b\n1,2\n3,4,5\n6,7\n', /Line 3: expected 2 cells.*found 3/],
    ['a,b\n1,2\n3,"open\n5,6\n', /Line 3: a quote/],
    ['a,b,a\n1,2,3\n', /Two columns are named "a"/],
    ['{"a":1}\n{"a":\n', /Line 2 is not valid JSON/],
    ['{"a":1}\n[1]\n', /Line 2: expected an object/],
    ['PK\x03\x04rest', /workbook/],
    [`${'a,'.repeat(100_001)}\n`, /Columns in the table.*limit of 100,000/],
  ])('refuses bad input %#, with its cause', (contents, cause) => {
    expect(() => readTable(contents)).toThrow(cause);
  });
});

import { quote } from '../../formats/bytes.js';
import { booleanKey, categoryKey, cellText, missingTest, tidy } from '../cells/text.js';
import type { RawColumn } from './numeric.js';

/** The key of a missing cell, which is a category like any other. */
export const MISSING = '';

export const MATCHINGS = ['any-case', 'exact-case', 'boolean'] as const;

/** How the spellings in a column become categories. */
export type Matching = (typeof MATCHINGS)[number];

/** A column as codes into its distinct values. */
export interface Categories {
  readonly codes: Int32Array;
  readonly keys: readonly string[];
  /** For each key, its first few spellings, the commonest first. */
  readonly spellings: readonly (readonly string[])[];
  readonly counts: readonly number[];
  readonly matching: Matching;
}

export function keyOf(text: string, matching: Matching): string {
  const key = categoryKey(text, matching === 'exact-case');
  return matching === 'boolean' ? booleanKey(key) : key;
}

/** Groups a column's cells by value. Without `matching`, the values decide it. */
export function readCategories(
  { table, cells }: RawColumn,
  role: 'feature' | 'label',
  matching?: Matching,
): Categories {
  // Each distinct text is examined once, however many rows hold it.
  const positions = new Map<string, number>();
  const tally: number[] = [];
  const codes = new Int32Array(cells.length);
  for (let row = 0; row < cells.length; row++) {
    const text = cellText(cells[row]);
    let at = positions.get(text);
    if (at === undefined) positions.set(text, (at = tally.push(0) - 1));
    tally[(codes[row] = at)]++;
  }
  const isMissing = missingTest(table.spelling.missing, role);
  const texts = Array.from(positions.keys(), (text) => (isMissing(text) ? MISSING : tidy(text)));
  matching ??= chooseMatching(texts, tally);

  const groups = new Map<string, number>();
  const spellings: string[][] = [];
  const counts: number[] = [];
  const groupOf = new Int32Array(texts.length);
  const commonestFirst = [...texts.keys()].sort((a, b) => tally[b] - tally[a]);
  for (const at of commonestFirst) {
    const key = keyOf(texts[at], matching);
    let group = groups.get(key);
    if (group === undefined) groups.set(key, (group = spellings.push([]) - 1));
    if (spellings[group].length < 2 && !spellings[group].includes(texts[at])) {
      spellings[group].push(texts[at]);
    }
    counts[group] = (counts[group] ?? 0) + tally[at];
    groupOf[at] = group;
  }
  for (let row = 0; row < codes.length; row++) codes[row] = groupOf[codes[row]];
  return { codes, keys: [...groups.keys()], spellings, counts, matching };
}

function chooseMatching(texts: readonly string[], tally: readonly number[]): Matching {
  const present = texts.filter((text) => text !== MISSING);
  const isBoolean = (text: string): boolean => /^(true|false)$/.test(keyOf(text, 'boolean'));
  if (present.every(isBoolean) && present.some((text) => /^\p{L}{2}/u.test(text))) return 'boolean';

  // In short codes, such as letters or genotypes, two cases that are both common mean two things.
  const earlier = new Map<string, number>();
  let [collisions, kinds] = [0, 0];
  for (const [at, text] of texts.entries()) {
    if (text.length > 2) continue;
    const other = earlier.get(text.toLowerCase()) ?? at;
    const rarer = Math.min(tally[at], tally[other]);
    if (other === at) kinds++;
    if (texts[other] !== text && rarer > 1 && rarer * 4 >= Math.max(tally[at], tally[other])) {
      collisions++;
    }
    earlier.set(text.toLowerCase(), other);
  }
  const isSex = kinds <= 3 && earlier.has('m') && earlier.has('f');
  return collisions > 0 && !isSex ? 'exact-case' : 'any-case';
}

/** Says which spellings were read as one, or nothing when none were. */
export function mergedSpellings({ spellings }: Categories): string {
  const merged = spellings.find((group) => group.length > 1);
  return merged ? `; ${quote(merged[1])} read as ${quote(merged[0])}` : '';
}

// Words that are never a value, and words that are one only as a class label.
const NEVER_VALUES = /^(|na|n\/a|n\.a\.?|<na>|nan|nat|null|\\n|missing|\?+|#n\/a|#[a-z/0]+[!?])$/i;
const SELDOM_VALUES = /^(none|nil|unknown|undefined|not available|[-–—]+|\.)$/i;

// eslint-disable-next-line no-control-regex -- colour codes and control characters are the subject
const INVISIBLE = /\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f\u200b\ufeff]/g;

/** Text as it reads: composed accents, single spaces, nothing invisible. */
export function tidy(text: string): string {
  if (/^[!-~]*$/.test(text)) return text;
  return text.replace(INVISIBLE, '').normalize('NFC').replace(/\s+/g, ' ').trim();
}

/** A cell as text. */
export function cellText(cell: unknown): string {
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'number' || typeof cell === 'boolean' || typeof cell === 'bigint') {
    return String(cell);
  }
  if (cell instanceof Date) return cell.toJSON() ?? '';
  return JSON.stringify(cell ?? undefined) ?? '';
}

/** A test for missing cells. As a `label`, words such as `none` and `unknown` are values. */
export function missingTest(
  words: readonly string[] = [],
  role: 'feature' | 'label' = 'feature',
): (cell: unknown) => boolean {
  const extra = new Set(words.map((word) => tidy(word).toLowerCase()));
  return (cell) => {
    if (typeof cell === 'object' && cell !== null && !(cell instanceof Date)) return false;
    if (typeof cell === 'number' && extra.size === 0) return Number.isNaN(cell);
    const raw = cellText(cell);
    // No word for missing ends in a digit, which settles most cells at once.
    const last = raw.charCodeAt(raw.length - 1);
    if (last >= 48 && last <= 57 && extra.size === 0) return false;
    const text = tidy(raw);
    return (
      NEVER_VALUES.test(text) ||
      (role === 'feature' && SELDOM_VALUES.test(text)) ||
      (extra.size > 0 && extra.has(text.toLowerCase()))
    );
  };
}

/** What the spellings of one category share: `Dream`, ` dream` and `DREAM.` have one key. */
export function categoryKey(text: string, exactCase = false): string {
  const key = tidy(text)
    .normalize('NFKC')
    .replace(/(?<=\p{L}{2})\.$/u, '')
    .replace(/(?<=^-?\d+)[.,]0+$/, '');
  return exactCase ? key : key.toLowerCase();
}

/** `true` or `false` for the key of a word that means one, and otherwise the key itself. */
export function booleanKey(key: string): string {
  if (/^(true|yes|y|t|1)$/.test(key)) return 'true';
  return /^(false|no|n|f|0)$/.test(key) ? 'false' : key;
}

/** Orders text by code unit, which no locale changes. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

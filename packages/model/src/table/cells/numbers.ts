import { parseDecimal } from '../../formats/libsvm/scanner.js';
import { tidy } from './text.js';

/** The character between a number's whole part and its fraction. */
export type DecimalMark = '.' | ',';

// Thousands in threes, or in India's twos and a three.
const GROUPED = {
  '.': /^[-+]?[1-9]\d{0,2}((,\d\d)*,\d{3}|([, '’]\d{3})+)(\.\d*)?$/,
  ',': /^[-+]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?$/,
};

/**
 * The value of a number as people write it, or NaN: `1,234.5`, `$12`, `45%` (0.45), `(3)` (−3).
 */
export function parseNumber(text: string, mark: DecimalMark): number {
  const short = parseShort(text, mark);
  if (!Number.isNaN(short)) return short;
  const plain = parseBare(text, mark);
  if (!Number.isNaN(plain) || text.length > 64 || !/\p{Nd}/u.test(text)) return plain;
  let bare = tidy(text)
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/^\((.*)\)$/, '-$1')
    .replace(/(?<=^[-+]?)\p{Sc} ?| ?\p{Sc}$/u, '');
  const percent = bare.endsWith('%');
  if (percent) bare = bare.slice(0, -1).trimEnd();
  if (GROUPED[mark].test(bare)) bare = bare.replace(mark === '.' ? /[, '’]/g : /[. '’]/g, '');
  return parseBare(bare, mark) / (percent ? 100 : 1);
}

/** Most cells are a few digits, which a loop reads exactly and several times faster than `Number`. */
function parseShort(text: string, mark: DecimalMark): number {
  if (text.length > 15) return NaN;
  const markCode = mark.charCodeAt(0);
  const isNegative = text.startsWith('-');
  let digits = 0;
  let mantissa = 0;
  let divisor = 0;
  for (let at = Number(isNegative); at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) {
      mantissa = 10 * mantissa + code - 48;
      divisor *= 10;
      digits++;
    } else if (code === markCode && divisor === 0) divisor = 1;
    else return NaN;
  }
  return digits === 0 ? NaN : (isNegative ? -mantissa : mantissa) / (divisor || 1);
}

function parseBare(text: string, mark: DecimalMark): number {
  if (mark === '.') return parseDecimal(text);
  return text.includes('.') ? NaN : parseDecimal(text.replace(',', '.'));
}

/** What some cells show of their decimal mark. */
export interface DecimalEvidence {
  /** The mark that most of the telling cells need, if any cell tells. */
  readonly mark?: DecimalMark;
  /** The first cell, such as `1,234`, that is another number under each mark; or −1. */
  readonly ambiguous: number;
}

export function decimalEvidence(cells: readonly unknown[]): DecimalEvidence {
  let [points, commas, ambiguous] = [0, 0, -1];
  for (let row = 0; row < cells.length && Math.abs(points - commas) < 100; row++) {
    const cell = cells[row];
    if (typeof cell !== 'string' || !/[.,]/.test(cell)) continue;
    const fitsPoint = !Number.isNaN(parseNumber(cell, '.'));
    const fitsComma = !Number.isNaN(parseNumber(cell, ','));
    if (fitsPoint && fitsComma) ambiguous = ambiguous < 0 ? row : ambiguous;
    else if (fitsPoint) points++;
    else if (fitsComma) commas++;
  }
  return { mark: points + commas === 0 ? undefined : commas > points ? ',' : '.', ambiguous };
}

import { quote } from '../bytes.js';

const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const HASH = 35;
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const COLON = 58;

/** The largest feature index that is read. */
const MAX_FEATURE_INDEX = 100_000_000;

// Every power of ten that float64 holds exactly.
const POWERS = Float64Array.from({ length: 23 }, (_, k) => Number(`1e${k}`));
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** The value of a plain decimal number, or NaN. */
export function parseDecimal(text: string): number {
  const value = DECIMAL.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** Reads the tokens of LIBSVM's text files straight from their bytes. */
export class Scanner {
  at: number;
  line = 1;
  readonly bytes: Uint8Array;
  private readonly decoder = new TextDecoder();

  constructor(bytes: Uint8Array) {
    if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)) {
      const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-16be').decode(bytes);
      bytes = new TextEncoder().encode(text);
    }
    this.bytes = bytes;
    this.at = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  }

  fail(cause: string): never {
    throw new RangeError(`Line ${this.line}: ${cause}.`);
  }

  /** Moves to the line's next token. False at a comment or at the end of the line. */
  hasToken(): boolean {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && (bytes[at] === SPACE || bytes[at] === TAB)) at++;
    this.at = at;
    return at < bytes.length && bytes[at] !== LF && bytes[at] !== CR && bytes[at] !== HASH;
  }

  /** Moves to the next token, past blank lines and comments. False at the end of the file. */
  hasLine(): boolean {
    while (!this.hasToken()) {
      if (this.at >= this.bytes.length) return false;
      this.skipLine();
    }
    return true;
  }

  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    if (at < bytes.length) at += bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1;
    this.at = at;
    this.line++;
  }

  /** Whether the next token has the form `index:value`. */
  atPair(): boolean {
    let { at } = this;
    while (!this.endsToken(at)) if (this.bytes[at++] === COLON) return true;
    return false;
  }

  word(): string {
    const start = this.at;
    while (!this.endsToken(this.at)) this.at++;
    return this.decoder.decode(this.bytes.subarray(start, this.at));
  }

  /** The remaining tokens of the line. */
  words(): string[] {
    const words: string[] = [];
    while (this.hasToken()) words.push(this.word());
    return words;
  }

  /** Reads a finite number. `what` names it in an error. */
  number(what: string): number {
    const { bytes } = this;
    const end = bytes.length;
    let { at } = this;
    const sign = at < end ? bytes[at] : 0;
    if (sign === MINUS || sign === PLUS) at++;
    const first = at;
    let mantissa = 0;
    let point = -1;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) mantissa = mantissa * 10 + digit;
      else if (bytes[at] === POINT && point < 0) point = at;
      else break;
    }
    const decimals = point < 0 ? 0 : at - point - 1;
    const digits = at - first - (point < 0 ? 0 : 1);
    // One division of two exact numbers rounds as the engine's own parser does.
    if (digits > 0 && mantissa < 2 ** 53 && decimals < POWERS.length && this.endsToken(at)) {
      this.at = at;
      return (sign === MINUS ? -mantissa : mantissa) / POWERS[decimals];
    }
    const text = this.word();
    const value = parseDecimal(text);
    if (Number.isNaN(value)) {
      const hint = /\d,\d/.test(text) ? ' (decimals take a point, and a row has one label)' : '';
      this.fail(`${what} ${quote(text)} is not a finite number${hint}`);
    }
    return value;
  }

  /** Reads `index:`. Skips a whole `qid:` pair, and returns −1 for it. */
  index(): number {
    const { bytes } = this;
    let { at } = this;
    let index = 0;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit < 0 || digit > 9) break;
      index = index * 10 + digit;
    }
    if (at > this.at && bytes[at] === COLON && index <= MAX_FEATURE_INDEX) {
      this.at = at + 1;
      return index;
    }
    const text = this.word();
    if (text.startsWith('qid:')) return -1;
    return this.fail(
      index > MAX_FEATURE_INDEX
        ? `the index in ${quote(text)} is past the limit of ${MAX_FEATURE_INDEX}`
        : `expected index:value, found ${quote(text)}`,
    );
  }

  private endsToken(at: number): boolean {
    if (at >= this.bytes.length) return true;
    const byte = this.bytes[at];
    return byte === SPACE || byte === LF || byte === CR || byte === TAB || byte === HASH;
  }
}

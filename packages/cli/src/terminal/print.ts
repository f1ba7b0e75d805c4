import colours from 'picocolors';
import { statusOf } from '../files/status.js';

type Stream = 1 | 2;

/** Asks the file first, which spares a pipe from loading Node's terminal code. */
export function isTerminal(stream: Stream): boolean {
  return (
    statusOf(stream)?.isCharacterDevice() === true &&
    (stream === 1 ? process.stdout : process.stderr).isTTY
  );
}

/** Colours for standard output (1) or error (2): none in a pipe, or under `NO_COLOR`. */
export function paint(stream: Stream = 1): ReturnType<typeof colours.createColors> {
  const { NO_COLOR, TERM } = process.env;
  return colours.createColors(!NO_COLOR && TERM !== 'dumb' && isTerminal(stream));
}

/** Text from a file, with nothing in it that a terminal would obey. */
export function harmless(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => (character === '\n' ? character : '�'));
}

/** Rewrites the library's "the `dateOrder` option" as the flag that a user here would type. */
export function inFlags(message: string): string {
  return harmless(message).replace(
    /the `(\w+)` option/g,
    (_, name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
  );
}

export function print(...lines: readonly string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** JSON has no Infinity, which is the C of a hard margin, and no typed arrays. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, field: unknown) => {
    if (ArrayBuffer.isView(field)) return Array.from(field as Float64Array);
    return field === Infinity ? 'Infinity' : field;
  });
}

export function warn(message: string): void {
  process.stderr.write(`${paint(2).yellow('warning:')} ${inFlags(message)}\n`);
}

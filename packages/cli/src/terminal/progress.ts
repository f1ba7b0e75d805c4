import { isTerminal, paint } from './print.js';

const FIRST_DRAW_MS = 300;
const REDRAW_MS = 100;
const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** A bar on standard error. */
export type Draw = (label: string, fraction: number) => void;

/**
 * Runs work with a progress bar, on a terminal and once the work has lasted long enough to need one.
 * The work draws it, because no timer fires during a blocking fit.
 */
export function withProgress<T>(work: (draw: Draw | undefined) => T): T {
  if (!isTerminal(2) || process.env.TERM === 'dumb') return work(undefined);
  const start = performance.now();
  let [due, isDrawn] = [start + FIRST_DRAW_MS, false];
  try {
    return work((label, fraction) => {
      const now = performance.now();
      if (now < due) return;
      [due, isDrawn] = [now + REDRAW_MS, true];
      const width = Math.max(
        0,
        Math.min(WIDTH, (process.stderr.columns || 80) - label.length - 14),
      );
      const done = Math.round(fraction * width);
      const bar = paint(2).cyan('█'.repeat(done)) + '░'.repeat(width - done);
      const seconds = Math.floor((now - start) / 1000);
      process.stderr.write(
        `${CLEAR_LINE}${label} ${bar} ${Math.floor(fraction * 100)}% ${seconds} s`,
      );
    });
  } finally {
    if (isDrawn) process.stderr.write(CLEAR_LINE);
  }
}

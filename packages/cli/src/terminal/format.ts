import { harmless } from './print.js';

/** A number to four significant digits, or to its last whole digit. */
export function figure(value: number): string {
  if (Math.abs(value) >= 1e4 && Math.abs(value) < 1e12) return String(Math.round(value));
  return String(Number(value.toPrecision(4)));
}

export function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(2)}%`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The first few values, with a count of the rest. */
export function listed(values: readonly unknown[], most = 12): string {
  const more = values.length > most ? `, and ${values.length - most} more` : '';
  return values.slice(0, most).map(String).join(', ') + more;
}

/** Lines up rows of cells. The first `left` columns are set left, and the rest right. */
export function aligned(rows: readonly (readonly string[])[], left = Infinity): string[] {
  const cells = rows.map((row) => row.map((cell) => harmless(cell).replaceAll('\n', ' ')));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  return cells.map((row) =>
    row
      .map((cell, column) =>
        column < left ? cell.padEnd(widths[column]) : cell.padStart(widths[column]),
      )
      .join('  ')
      .trimEnd(),
  );
}

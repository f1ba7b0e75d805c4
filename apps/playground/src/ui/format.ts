/** A number to a few significant digits, with a true minus sign. */
export function short(value: number | undefined, digits = 4): string {
  if (value === undefined || Number.isNaN(value)) return '–';
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '−∞';
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-3 && size < 1e7);
  return (plain ? String(+value.toPrecision(digits)) : value.toExponential(1)).replaceAll('-', '−');
}

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const count = (value: number): string => value.toLocaleString('en');

/** R² for a regression, and otherwise a percentage. */
export const score = (value: number, isRegression: boolean): string =>
  isRegression ? short(value, 3) : percent(value);

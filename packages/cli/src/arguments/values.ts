import { InvalidArgumentError } from 'commander';

/** A decimal number, or `inf` for a hard margin. The estimator checks its range. */
export function number(text: string): number {
  if (/^inf(inity)?$/i.test(text)) return Infinity;
  if (text.trim() === '' || Number.isNaN(Number(text))) {
    throw new InvalidArgumentError('Expected a number, such as 0.5 or 1e-3.');
  }
  return Number(text);
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number, ${least} or more.`);
  };
}

/** Collects a flag that may be repeated. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** `balanced`, or `label=weight` pairs separated by commas. */
export function classWeight(text: string): 'balanced' | Record<string, number> {
  if (text.toLowerCase() === 'balanced') return 'balanced';
  const pairs = [...text.matchAll(/\s*(.+?)\s*[=:]\s*([^,=:]+)(?:,|$)/gy)];
  if (pairs.length === 0 || pairs.map(([whole]) => whole).join('') !== text) {
    throw new InvalidArgumentError('Expected balanced, or pairs such as spam=5,ham=1.');
  }
  return Object.fromEntries(pairs.map(([, label, weight]) => [label, number(weight)]));
}

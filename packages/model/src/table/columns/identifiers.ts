import { MISSING, type Categories } from './categories.js';

const ID_NAME =
  /(^|[^a-z])(id|uid|uuid|key|idx)([^a-z]|$)|^(index|no|nr|row|serial|#|column1)\.?$|^unnamed|[ _](no|nr|num|number)\.?$|(user|customer|order|row|item|product|patient|passenger)id$/;
const MEASURE_NAME = /year|(^|[^a-z])age|day|week|month|time|^[xt]$/;

const words = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();

export const isNamedLikeId = (name: string): boolean => ID_NAME.test(words(name));

/** Says how a column of numbers only tells its rows apart, if it does. */
export function identifierKind(name: string, numbers: Float64Array): string | undefined {
  for (const value of numbers) if (Math.abs(value % 1) > 0) return undefined;
  // A repeat among the first rows spares most columns from being sorted.
  const first = numbers.subarray(0, 1000).filter((value) => !Number.isNaN(value));
  if (new Set(first).size < 0.5 * first.length) return undefined;
  // NaN sorts last.
  const sorted = numbers.slice().sort();
  let [count, distinct] = [0, 0];
  for (; count < sorted.length && !Number.isNaN(sorted[count]); count++) {
    if (count === 0 || sorted[count] !== sorted[count - 1]) distinct++;
  }
  if (count < 5 || distinct < 0.9 * count) return undefined;
  if (isNamedLikeId(name)) return 'identifier';
  if (distinct < count || count < 10 || MEASURE_NAME.test(words(name))) return undefined;
  // Rows without a target leave gaps in a counter, and a shuffle leaves it a permutation.
  const isDense = sorted[count - 1] - sorted[0] < 1.25 * count;
  const ascends = numbers.every((value, row) => !(value < numbers[row - 1]));
  return isDense && (ascends || sorted[0] === 0 || sorted[0] === 1) ? 'row counter' : undefined;
}

/** Says why a column of text cannot serve as categories, if it cannot. */
export function uselessText({ keys, counts, codes }: Categories): string | undefined {
  const missing = counts[keys.indexOf(MISSING)] ?? 0;
  const present = codes.length - missing;
  const distinct = keys.length - Number(missing > 0);
  if (keys.length === 1) return 'constant';
  const sample = keys.slice(0, 1000).filter((key) => key !== MISSING);
  const isWordy = sample.join(' ').split(' ').length >= 4 * sample.length;
  const isNearUnique = distinct > 20 ? distinct * 2 > present : distinct === present && present > 4;
  // Sentences that repeat in most rows are answers to a question, not remarks.
  const isRemarks = distinct > 5 && (distinct * 5 > present || missing > 2 * present);
  if (isWordy && (isNearUnique || isRemarks)) return 'free text';
  return isNearUnique ? `identifier: ${distinct} values in ${present} rows` : undefined;
}

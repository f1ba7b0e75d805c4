import { compareText } from '../cells/text.js';
import { MATCHINGS } from '../columns/categories.js';
import type { CategoryType, Column, ItemType, NumberType, VectorType } from '../columns/column.js';

/** How one column becomes features, as fitted on some training rows and saved with a model. */
export type Feature =
  /** One feature, (value − centre) / scale, with `fill` for a missing value if it may have one. */
  | (NumberType & { readonly fill?: number; readonly centre: number; readonly scale: number })
  /** One feature for each level. A value that is not among them sets none. */
  | (CategoryType & { readonly levels: readonly string[] })
  /** The numbers as they are, with `fill` for a missing array. */
  | (VectorType & { readonly fill: readonly number[] })
  | ItemType;

/** The rows to fit on. `weights` has one entry for each row of the table. */
export interface FitRows {
  readonly rows: ArrayLike<number>;
  readonly weights?: ArrayLike<number>;
  readonly standardize: boolean;
}

export function fitFeature(column: Column, { rows, weights, standardize }: FitRows): Feature {
  const eachRow = (visit: (row: number, weight: number) => void): void => {
    for (let at = 0; at < rows.length; at++) {
      const weight = weights ? weights[rows[at]] : 1;
      if (weight > 0) visit(rows[at], weight);
    }
  };
  switch (column.kind) {
    case 'number':
    case 'date': {
      const { values, ...type } = column;
      let [total, seen, mean, squares] = [0, 0, 0, 0];
      eachRow((row, weight) => {
        total += weight;
        if (Number.isNaN(values[row])) return;
        const offset = values[row] - mean;
        mean += (offset * weight) / (seen += weight);
        squares += weight * offset * (values[row] - mean);
      });
      if (!Number.isFinite(squares)) {
        throw new RangeError(`The numbers in column "${type.name}" overflow when squared.`);
      }
      const scale = Math.sqrt(squares / total) || 1;
      return {
        ...type,
        fill: mean,
        centre: standardize ? mean : 0,
        scale: standardize ? scale : 1,
      };
    }
    case 'category': {
      const { values, ...type } = column;
      const seen = new Uint8Array(values.keys.length);
      eachRow((row) => (seen[values.codes[row]] = 1));
      return { ...type, levels: values.keys.filter((_, code) => seen[code]).sort(compareText) };
    }
    case 'vector': {
      const { values, ...type } = column;
      const sums = new Float64Array(type.width);
      let seen = 0;
      eachRow((row, weight) => {
        const vector = values[row];
        if (!vector) return;
        seen += weight;
        for (let k = 0; k < sums.length; k++) sums[k] += weight * vector[k];
      });
      return { ...type, fill: Array.from(sums, (sum) => sum / (seen || 1)) };
    }
    case 'item':
      return { kind: 'item', name: column.name };
  }
}

/** The name of each column of the prepared matrix: `mass`, `island=dream`, `embedding[3]`. */
export function featureNames(features: readonly Feature[]): string[] {
  return features.flatMap((feature) => {
    const { name } = feature;
    if (feature.kind === 'vector') return feature.fill.map((_, k) => `${name}[${k}]`);
    if (feature.kind !== 'category') return name;
    return feature.levels.map((level) => `${name}=${level || '(missing)'}`);
  });
}

const isText = (value: unknown): boolean => typeof value === 'string';
const isAmong = (value: unknown, ...choices: unknown[]): boolean => choices.includes(value);

/** Whether a value from a model file is a whole feature. */
export function isFeature(value: unknown): value is Feature {
  const feature = value as Feature | null;
  if (!feature || !isText(feature.name)) return false;
  switch (feature.kind) {
    case 'number':
    case 'date':
      return (
        [feature.fill ?? 0, feature.centre, feature.scale].every(Number.isFinite) &&
        feature.scale > 0 &&
        isAmong(feature.decimal, undefined, '.', ',') &&
        isAmong(feature.dateOrder, undefined, 'dmy', 'mdy')
      );
    case 'category':
      return (
        Array.isArray(feature.levels) &&
        feature.levels.every(isText) &&
        MATCHINGS.includes(feature.matching)
      );
    case 'vector':
      return (
        Array.isArray(feature.fill) &&
        feature.fill.length === feature.width &&
        feature.fill.every(Number.isFinite)
      );
    default:
      return feature.kind === 'item';
  }
}

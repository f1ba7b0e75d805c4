import type { DateOrder } from '../cells/dates.js';
import type { DecimalMark } from '../cells/numbers.js';
import { cellText } from '../cells/text.js';
import { readCategories, type Categories, type Matching } from './categories.js';
import { readDates, readNumbers, readVectors, settled, type RawColumn } from './numeric.js';

export interface NumberType {
  readonly kind: 'number' | 'date';
  readonly name: string;
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
}

export interface CategoryType {
  readonly kind: 'category';
  readonly name: string;
  readonly matching: Matching;
}

export interface VectorType {
  readonly kind: 'vector';
  readonly name: string;
  readonly width: number;
}

/** Raw text for a custom kernel. */
export interface ItemType {
  readonly kind: 'item';
  readonly name: string;
}

/** What a column holds, which is all it takes to read the same column of another table. */
export type ColumnType = NumberType | CategoryType | VectorType | ItemType;

/** A column's type with its values. */
export type Column =
  | (NumberType & { readonly values: Float64Array })
  | (CategoryType & { readonly values: Categories })
  | (VectorType & { readonly values: readonly (ArrayLike<number> | undefined)[] })
  | (ItemType & { readonly values: readonly string[] });

/** Reads a column whose type is known. */
export function readColumn(raw: RawColumn, type: ColumnType): Column {
  switch (type.kind) {
    case 'number':
      return { ...type, values: settled(raw, readNumbers(raw, type.decimal), 'number') };
    case 'date':
      return { ...type, values: settled(raw, readDates(raw, type.dateOrder), 'date') };
    case 'category':
      return { ...type, values: readCategories(raw, 'feature', type.matching) };
    case 'vector':
      return { ...type, values: readVectors(raw, type.width) };
    case 'item':
      return { ...type, values: raw.cells.map(cellText) };
  }
}

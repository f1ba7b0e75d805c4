import { quote } from '../../formats/bytes.js';
import { isClassifier, type ModelType } from '../../problem/kinds.js';
import { typeForNumbers } from '../../training/model-type.js';
import { parseNumber } from '../cells/numbers.js';
import { cellText, missingTest } from '../cells/text.js';
import { keyOf, mergedSpellings, readCategories, type Matching } from './categories.js';
import { readNumbers, settled, type RawColumn } from './numeric.js';
import { isMeantAsNumbers } from './typing.js';

type Label = string | number | boolean;

/** Whole numbers with more values than this are a quantity. */
const MOST_NUMBERED_CLASSES = 20;

/** A target column, read. */
export interface Target {
  readonly type: ModelType;
  readonly y: Label[];
  /** How other spellings find their class. Absent when the target holds numbers. */
  readonly matching?: Matching;
  readonly detail: string;
}

/** The rows that have a target. */
export function rowsWithTarget(raw: RawColumn): number[] {
  // "none" can be a class, but it cannot be a number.
  const isMissingNumber = missingTest(raw.table.spelling.missing);
  const isMissingLabel = missingTest(raw.table.spelling.missing, 'label');
  const sure = [...raw.cells.keys()].filter((row) => !isMissingNumber(raw.cells[row]));
  if (sure.length === raw.cells.length) return sure;
  const sample = { ...raw, cells: sure.slice(0, 100).map((row) => raw.cells[row]) };
  if (sure.length > 0 && readNumbers(sample).strays.length === 0) return sure;
  return [...raw.cells.keys()].filter((row) => !isMissingLabel(raw.cells[row]));
}

/** Reads a target that has no missing cells. Without `type`, its values decide the task. */
export function readTarget(raw: RawColumn, type?: ModelType): Target {
  const nested = raw.cells.findIndex((cell) => typeof cell === 'object');
  if (nested >= 0) {
    throw new TypeError(
      `${raw.table.place(nested)}: the target ${quote(raw.name)} must be text, a number or a boolean.`,
    );
  }
  const reading = readNumbers(raw);
  const { numbers } = reading;
  const wantsClasses = type !== undefined && isClassifier(type);
  // Codes such as 007 would not come back as they were given.
  const isCoded = raw.cells.some((cell) => typeof cell === 'string' && /^\s*0\d+\s*$/.test(cell));
  const isNumeric = wantsClasses ? reading.strays.length === 0 : isMeantAsNumbers(raw, reading);
  if (isNumeric || (type !== undefined && !wantsClasses)) {
    const remedy = type ? '' : ', or set the `type` option to svc';
    const y = Array.from(settled(raw, reading, 'number', remedy));
    type ??= typeForNumbers(numbers, numbers.length, MOST_NUMBERED_CLASSES);
    const isTypedText = !raw.table.delimiter && raw.cells.every((cell) => typeof cell === 'string');
    if (!isClassifier(type) || !(isCoded || isTypedText)) return { type, y, detail: '' };
  }
  const categories = readCategories(raw, 'label');
  const { codes, spellings, keys, matching } = categories;
  const areBooleans = matching === 'boolean' && raw.cells.some((cell) => typeof cell === 'boolean');
  const labels = keys.map((key, code) => (areBooleans ? key === 'true' : spellings[code][0]));
  const y = Array.from(codes, (code) => labels[code]);
  return { type: type ?? 'svc', y, matching, detail: mergedSpellings(categories) };
}

/** Finds the class that a cell spells. One that spells none comes back as itself. */
export function labelReader(
  classes: readonly Label[],
  matching: Matching | undefined,
): (cell: unknown) => Label {
  const known = new Map(
    classes.map((label) => [keyOf(String(label), matching ?? 'any-case'), label]),
  );
  return (cell) => {
    const text = cellText(cell).trim();
    if (!matching) {
      const value = parseNumber(text, text.includes(',') ? ',' : '.');
      if (!Number.isNaN(value)) return value;
    }
    const key = keyOf(text, matching ?? 'any-case');
    if (!known.has(key)) known.set(key, text);
    return known.get(key) ?? text;
  };
}

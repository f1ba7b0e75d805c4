import { tidy } from './text.js';

/** Whether the day or the month comes first in a date such as 01/02/2024. */
export type DateOrder = 'dmy' | 'mdy';

const MS_PER_DAY = 86_400_000;
const MONTHS =
  'january february march april may june july august september october november december';

const TIME =
  /[t ,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|([-+])(\d\d):?(\d\d)?)?$/;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$|^(\d{4})-(0[1-9]|1[0-2])$/;
const YEAR_LAST = /^(\d\d?)([-/]|\.(?=\d\d?\.\d{4}|(?<=\d\d\.)\d\d\.))(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_AND_NAME = /^(?:[a-z]{3,9},? )?(\d\d?)\.?[- ]([a-z]{3,9})\.?[-, ]+(\d{4}|\d\d)$/;
const NAME_AND_DAY = /^(?:[a-z]{3,9},? )?([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/;

/** Days since 1970, or NaN. A time without a zone is read as UTC, so no machine's zone matters. */
export function parseDate(cell: unknown, order: DateOrder): number {
  if (cell instanceof Date) return cell.getTime() / MS_PER_DAY;
  if (typeof cell !== 'string' || cell.length < 6 || cell.length > 64) return NaN;
  const text = tidy(cell).toLowerCase();
  const time = TIME.exec(text);
  return time ? parseDay(text.slice(0, time.index), order) + dayPart(time) : parseDay(text, order);
}

function parseDay(text: string, order: DateOrder): number {
  let parts;
  if ((parts = YEAR_FIRST.exec(text))) {
    return parts[1] ? days(parts[1], +parts[3], +parts[4]) : days(parts[5], +parts[6], 1);
  }
  if ((parts = YEAR_LAST.exec(text))) {
    // Nobody puts the month first in a date with dots.
    const dayFirst = order === 'dmy' || parts[2] === '.';
    return days(parts[4], +parts[dayFirst ? 3 : 1], +parts[dayFirst ? 1 : 3]);
  }
  if ((parts = DAY_AND_NAME.exec(text))) return days(parts[3], monthNumber(parts[2]), +parts[1]);
  if ((parts = NAME_AND_DAY.exec(text))) return days(parts[3], monthNumber(parts[1]), +parts[2]);
  return NaN;
}

function monthNumber(name: string): number {
  return MONTHS.split(' ').findIndex((month) => month.startsWith(name)) + 1;
}

function days(yearText: string, month: number, day: number): number {
  // Two digits are a year from 1969 to 2068, as in POSIX.
  const year = +yearText + (yearText.length > 2 ? 0 : +yearText < 69 ? 2000 : 1900);
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() / MS_PER_DAY : NaN;
}

function dayPart(time: RegExpExecArray): number {
  const [, hour, minute, second = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = time;
  if (+hour > 24 || +minute > 59 || +second >= 61) return NaN;
  const hours = half ? (+hour % 12) + (half === 'pm' ? 12 : 0) : +hour;
  const zone = (sign === '-' ? -1 : 1) * (+zoneHours * 60 + +zoneMinutes);
  return (hours * 60 + +minute - zone + +second / 60) / 1440;
}

/** The order that some cell needs, or else the first cell that is another date in each (or −1). */
export function dateEvidence(cells: readonly unknown[]): { order?: DateOrder; ambiguous: number } {
  let ambiguous = -1;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (typeof cell !== 'string' || !/^\s*\d\d?[-/]\d/.test(cell)) continue;
    const [dayFirst, monthFirst] = [parseDate(cell, 'dmy'), parseDate(cell, 'mdy')];
    if (Object.is(dayFirst, monthFirst)) continue;
    if (Number.isNaN(monthFirst)) return { order: 'dmy', ambiguous: -1 };
    if (Number.isNaN(dayFirst)) return { order: 'mdy', ambiguous: -1 };
    if (ambiguous < 0) ambiguous = row;
  }
  return { ambiguous };
}

import * as v from 'valibot';
import { CLASS_NAMES, EXTENT } from '../points/points.js';
import { defaultsFor } from './presets.js';
import { DATASETS, KERNELS, MAX_CODE_LENGTH, PARTS, RANGES } from './settings.js';
import { SOLVERS, STOPS, TYPES, type Range, type Settings } from './settings.js';

const oneOf = (names: object): v.GenericSchema => v.picklist(Object.keys(names));
const json = (schema: v.GenericSchema): v.GenericSchema<string, unknown> =>
  v.pipe(v.string(), v.parseJson(), schema);
const within = ({ min, max, whole }: Omit<Range, 'label'>): v.GenericSchema =>
  v.pipe(
    v.number(),
    v.check((value) => value >= min && value <= max && (!whole || Number.isInteger(value))),
  );

const coordinate = within({ min: -EXTENT, max: EXTENT });
const label = within({ min: 0, max: CLASS_NAMES.length - 1, whole: true });
const id = v.pipe(v.string(), v.regex(/^(0|[1-9]\d{0,3})$/));

const SCHEMAS = new Map<string, v.GenericSchema>([
  ...Object.entries(RANGES).map(([key, range]) => [key, json(within(range))] as const),
  ...['hard', 'balanced', 'slacks'].map((key) => [key, json(v.boolean())] as const),
  ['part', oneOf(PARTS)],
  ['stop', oneOf(STOPS)],
  ['dataset', oneOf(DATASETS)],
  ['type', oneOf(TYPES)],
  ['kernel', oneOf(KERNELS)],
  ['solver', oneOf(SOLVERS)],
  ['edits', json(v.record(id, v.nullable(v.strictTuple([coordinate, coordinate, label]))))],
  ['code', v.pipe(v.string(), v.maxLength(MAX_CODE_LENGTH))],
]);

const spell = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

/** A URL fragment, which browsers never send to a server. */
export function toLink(settings: Settings): string {
  const { part, stop } = settings;
  const defaults = defaultsFor(part, stop);
  const query = new URLSearchParams(part === 'learn' ? { part, stop } : { part });
  for (const key of Object.keys(defaults) as (keyof Settings)[]) {
    if (spell(settings[key]) !== spell(defaults[key])) query.set(key, spell(settings[key]));
  }
  return `#${query}`;
}

/** Keeps what is sound in a fragment, and names the rest in `damaged`. */
export function fromLink(fragment: string): { settings: Settings; damaged: string[] } {
  const sound: Partial<Settings> = {};
  const damaged: string[] = [];
  for (const [key, text] of new URLSearchParams(fragment.replace(/^#/, ''))) {
    const result = v.safeParse(SCHEMAS.get(key) ?? v.never(), text);
    if (result.success) Object.assign(sound, { [key]: result.output });
    else damaged.push(key);
  }
  return { settings: { ...defaultsFor(sound.part ?? 'explore', sound.stop), ...sound }, damaged };
}

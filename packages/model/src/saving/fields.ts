import { expect } from '../fitted/check-state.js';

/** The value as an object. */
export function record(value: unknown, name: string): Readonly<Record<string, unknown>> {
  expect(
    typeof value === 'object' && value !== null && !Array.isArray(value),
    `${name} is not an object`,
  );
  return value as Record<string, unknown>;
}

/** A copy of the value as a list. */
export function list(value: unknown, name: string): unknown[] {
  expect(Array.isArray(value), `${name} is not a list`);
  return [...(value as unknown[])];
}

/** The value as a finite number. */
export function finite(value: unknown, name: string): number {
  expect(Number.isFinite(value), `${name} is not a finite number`);
  return value as number;
}

/** The value as a count. */
export function count(value: unknown, name: string): number {
  expect(value === (finite(value, name) | 0) && value >= 0, `${name} is not a count`);
  return value;
}

/** The value as a string. */
export function text(value: unknown, name: string): string {
  expect(typeof value === 'string', `${name} is not text`);
  return value;
}

/** Reads a field that may be absent. */
export function optional<Value>(
  value: unknown,
  name: string,
  read: (value: unknown, name: string) => Value,
): Value | undefined {
  return value === undefined ? undefined : read(value, name);
}

/** The object without its undefined fields, as JSON would give it back. */
export function defined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Fields;
}

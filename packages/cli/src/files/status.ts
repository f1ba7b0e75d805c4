import { fstatSync, statSync, type BigIntStats } from 'node:fs';

/**
 * What a path or a descriptor is, if it exists. In bigints, because after a plain stat of a pipe
 * Node's `realpathSync` stops following links, and later imports from linked packages fail.
 */
export function statusOf(file: string | number): BigIntStats | undefined {
  return typeof file === 'number'
    ? fstatSync(file, { bigint: true })
    : statSync(file, { bigint: true, throwIfNoEntry: false });
}

import fc from 'fast-check';
import { expect } from 'vitest';

/** Seeded settings for a property, with its runs multiplied by SVM_PROPERTY_SCALE. */
export function runs(count: number) {
  const numRuns = Math.ceil(count * Number(process.env.SVM_PROPERTY_SCALE ?? 1));
  return { seed: 1, numRuns, timeout: 10_000 };
}

/** One of the texts, with a few stretches replaced by tokens. Edits favour the top of the file. */
export function damaged(texts: string[], tokens: string[]) {
  const edit = fc.record({
    place: fc.nat(1000),
    cut: fc.constantFrom(0, 0, 1, 1, 3, 20, Infinity),
    token: fc.constantFrom('', ...tokens),
  });
  return fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([whole, edits]) =>
      edits.reduce((text, { place, cut, token }) => {
        const at = Math.floor(text.length * (place / 1000) ** 2);
        return text.slice(0, at) + token + text.slice(at + cut);
      }, whole),
    );
}

const ENGINE_ERROR =
  /Cannot read|is not (a function|iterable)|Invalid (typed )?array|allocation|call stack|undefined/;

/** Runs work on a tiny input. It must take little memory, and fail only with an error of ours. */
export function valueOrClearError<T>(work: () => T): T | undefined {
  const before = process.memoryUsage().arrayBuffers;
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof TypeError)) throw error;
    expect(error.message).not.toMatch(ENGINE_ERROR);
    return undefined;
  } finally {
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(50e6);
  }
}

import { expect } from 'vitest';
import { run } from './project.js';

/** What `consumer/scenario.js` gives. */
export interface Outcome {
  readonly status: string;
  readonly path: { readonly simd: boolean; readonly threads: number };
  readonly accuracy: number;
  readonly decisions: number[];
  readonly reloaded: number[];
  readonly awaited: number[];
}

/** Runs a script that prints an outcome. */
export async function outcomeOf(project: string, ...command: string[]): Promise<Outcome> {
  return JSON.parse(await run(project, command[0], ...command.slice(1))) as Outcome;
}

/** Within one runtime the bits are the same. Between runtimes, answers agree to the tolerance. */
export function expectSameAnswers(outcome: Outcome, reference: Outcome): void {
  expect(outcome.status).toBe('optimal');
  expect(outcome.accuracy).toBeGreaterThan(0.9);
  expect(outcome.reloaded).toEqual(outcome.decisions);
  expect(outcome.awaited).toEqual(outcome.decisions);
  const errors = reference.decisions.map((value, row) => Math.abs(value - outcome.decisions[row]));
  expect(Math.max(...errors)).toBeLessThan(0.01);
}

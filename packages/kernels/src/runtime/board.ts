// The shared memory through which a thread offers WebAssembly calls to the workers. A job is one
// exported function, called once for each task number. Each instance has its own board of jobs.

/** An exported loop: the task number, then numbers and addresses. */
export type Loop = (task: number, ...args: number[]) => number;

/** What a worker needs in order to serve a board. */
export interface Board {
  readonly memory: WebAssembly.Memory;
  readonly module: WebAssembly.Module;
  readonly buffer: SharedArrayBuffer;
}

/** A worker's mail: first its place in the pool, then boards, and at last null to leave. */
export type Mail = { readonly signals: Int32Array; readonly rank: number } | Board | null;

// The pool's signals.
export const NEWS = 0;
export const SLEEPERS = 1;
export const LETTERS = 2;

export const JOB_SLOTS = 64;
/** The most tasks in one run of a loop. */
export const MAX_TASKS = 0x7fff;

// A job's 32-bit words. Its float64 arguments start at `ARGS`, counted in float64s.
export const JOB_WORDS = 64;
/** The unclaimed tasks, as end << 16 | start. */
export const OPEN = 0;
export const FINISHED = 1;
export const FAILED = 2;
export const HELPERS = 3;
export const LOOP = 4;
export const ARG_COUNT = 5;
export const ARGS = 3;

/**
 * Claims a task, or gives −1. The owner takes from the front and workers from the back, so that
 * each core tends to meet the same columns in consecutive jobs.
 */
export function claim(words: Int32Array, job: number, front: boolean): number {
  for (;;) {
    const open = Atomics.load(words, job + OPEN);
    const start = open & 0xffff;
    const end = open >> 16;
    if (start >= end) return -1;
    if (Atomics.compareExchange(words, job + OPEN, open, open + (front ? 1 : -0x10000)) === open) {
      return front ? start : end - 1;
    }
  }
}

/** True while a job has unclaimed tasks. */
export function isOpen(words: Int32Array, job: number): boolean {
  const open = Atomics.load(words, job + OPEN);
  return (open & 0xffff) < open >> 16;
}

/** The loops of a module, on the given memory. */
export function instantiate(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
): Record<string, Loop> {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Record<string, Loop>;
}

/** Node's worker_threads, reached without an import that bundlers would try to follow. */
export function nodeThreads(): typeof import('node:worker_threads') | undefined {
  return globalThis.process?.getBuiltinModule?.('node:worker_threads');
}

import { ARG_COUNT, ARGS, FAILED, FINISHED, HELPERS, JOB_SLOTS, JOB_WORDS } from './board.js';
import { claim, instantiate, isOpen, LOOP, OPEN } from './board.js';
import type { Board, Loop } from './board.js';
import { announce } from './pool.js';
import { lanes } from './steps.js';
import type { Steps } from './steps.js';

/** Tasks last milliseconds, so a worker that is silent for this long has died. */
const PATIENCE_MS = 10_000;

let jobsOffered = 0;

/** Waits until this job's tasks are all claimed, or for a turn of the lanes in which none offered a job. */
function* lull(words: Int32Array, job: number): Steps {
  for (let seen = -1; seen !== jobsOffered && isOpen(words, job); yield) seen = jobsOffered;
}

/** One module's loops on one memory, and the board on which it offers them to workers. */
export class Instance {
  readonly loops: Record<string, Loop>;
  /** Set when a worker was lost, after which it might still write to the memory. */
  broken = false;
  /** Set when a worker has finished a task. */
  helped = false;
  private shared?: { board: Board; words: Int32Array; numbers: Float64Array; names: string[] };
  private readonly taken: boolean[] = [];

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly memory: WebAssembly.Memory,
  ) {
    this.loops = instantiate(module, memory);
  }

  /** Runs every task of a loop on this thread and up to `helpers` workers. */
  *run(name: string, tasks: number, args: readonly number[], helpers: number): Steps {
    const loop = this.loops[name];
    let slot = 0;
    while (this.taken[slot]) slot++;
    if (helpers === 0 || slot >= JOB_SLOTS) {
      for (let task = 0; task < tasks; task++) yield loop(task, ...args);
      return;
    }
    const job = slot * JOB_WORDS;
    const words = this.offer(job, name, tasks, args, helpers);
    this.taken[slot] = true;
    let others = tasks;
    try {
      for (;;) {
        // Only this thread can run the other lanes' JavaScript, so it takes a task when they all wait.
        if (lanes() > 1) yield* lull(words, job);
        const task = claim(words, job, true);
        if (task < 0) break;
        others--;
        loop(task, ...args);
        yield;
      }
      yield* this.finish(words, job, others);
      if (words[job + FAILED]) throw new Error('a worker thread failed during the computation');
      this.helped ||= others > 0;
    } finally {
      // After an abort, no worker may still be writing when the memory is reused.
      while (claim(words, job, true) >= 0) others--;
      if (!this.broken) for (const wait = this.finish(words, job, others); !wait.next().done;);
      this.taken[slot] = false;
    }
  }

  private offer(
    job: number,
    name: string,
    tasks: number,
    args: readonly number[],
    helpers: number,
  ): Int32Array {
    if (!this.shared) {
      const buffer = new SharedArrayBuffer(JOB_SLOTS * JOB_WORDS * 4);
      const board = { module: this.module, memory: this.memory, buffer };
      const names = Object.keys(this.loops);
      this.shared = {
        board,
        words: new Int32Array(buffer),
        numbers: new Float64Array(buffer),
        names,
      };
    }
    const { board, words, numbers, names } = this.shared;
    numbers.set(args, job / 2 + ARGS);
    words[job + ARG_COUNT] = args.length;
    words[job + LOOP] = names.indexOf(name);
    words[job + HELPERS] = helpers;
    words[job + FINISHED] = words[job + FAILED] = 0;
    Atomics.store(words, job + OPEN, tasks << 16);
    jobsOffered++;
    announce(board);
    return words;
  }

  /** Polls, since a browser's main thread may not block and other lanes may have work to do. */
  private *finish(words: Int32Array, job: number, tasks: number): Steps {
    for (let waited = 0; Atomics.load(words, job + FINISHED) < tasks;) {
      const before = performance.now();
      yield;
      // A suspended machine or a paused caller is not the worker's silence.
      waited += Math.min(performance.now() - before, 100);
      if (waited > PATIENCE_MS) {
        this.broken = true;
        throw new Error('a worker thread died during the computation');
      }
    }
  }
}

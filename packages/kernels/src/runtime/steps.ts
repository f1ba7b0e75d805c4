/** Work that yields often, so that one body serves a blocking call and an async one. */
export type Steps<Result = void> = Generator<unknown, Result, undefined>;

/** Runs the work to its end. */
export function drain<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const SLICE_MS = 8;

/** Lets timers and I/O run, without the delay that a browser adds to nested timeouts. */
function nextTurn(): Promise<unknown> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Runs the work in slices of a few milliseconds. An abort rejects with the signal's reason. */
export async function drainAsync<Result>(
  steps: Steps<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  try {
    for (;;) {
      signal?.throwIfAborted();
      for (const end = performance.now() + SLICE_MS; performance.now() < end;) {
        const step = steps.next();
        if (step.done) return step.value;
      }
      await nextTurn();
    }
  } finally {
    steps.return(undefined as Result);
  }
}

let laneCount = 1;

/** How many interleaved pieces of work the running one is among; they divide the memory budget. */
export function lanes(): number {
  return laneCount;
}

/**
 * Runs `count` independent pieces of work on the calling thread, `width` at a time by turns, and
 * gives their results in order. While one waits for its SIMD loops on a worker the others go on,
 * which is how class pairs, folds and grid points use every core.
 */
export function* interleave<Result>(
  count: number,
  width: number,
  start: (index: number) => Steps<Result>,
): Steps<Result[]> {
  const results = new Array<Result>(count);
  const running = new Map<number, Steps<Result>>();
  const used = Math.max(1, Math.min(count, width));
  try {
    for (let next = 0; next < count || running.size > 0;) {
      for (; next < count && running.size < used; next++) running.set(next, start(next));
      for (const [index, steps] of running) {
        const outer = laneCount;
        laneCount *= used;
        try {
          const step = steps.next();
          if (step.done) {
            results[index] = step.value;
            running.delete(index);
          }
        } finally {
          laneCount = outer;
        }
        yield;
      }
    }
  } finally {
    for (const steps of running.values()) steps.return(undefined as Result);
  }
  return results;
}

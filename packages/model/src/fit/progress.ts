import type { Progress } from '@svm/qp';

/** The state of a running fit. `objective` and `gap` are those of the solve that spoke last. */
export interface FitProgress extends Progress {
  /** An estimate of the share that is done, which rises from 0 to 1. */
  readonly fraction: number;
}

/** Joins the progress of many solves into one stream. */
export interface ProgressMeter {
  /** A listener for a task's main solve, which is `weight` of that task's work. */
  watch(task: number, weight: number): ((progress: Progress) => void) | undefined;
  /** Says that `share` of a task is done. */
  advance(task: number, share: number): void;
  finish(): void;
}

const INTERVAL_MS = 50;

/** Calls `onProgress` at the start, then at most every 50 ms, and at the end. */
export function progressMeter(
  tasks: number,
  tolerance: number,
  { onProgress, signal }: { onProgress?: (progress: FitProgress) => void; signal?: AbortSignal },
): ProgressMeter {
  const shares = new Float64Array(tasks);
  let latest: Progress = { iterations: 0, objective: 0, gap: Infinity };
  let [done, iterations, nextCall] = [0, 0, -Infinity];

  function call(fraction: number): void {
    onProgress?.({ ...latest, iterations, fraction });
    nextCall = performance.now() + INTERVAL_MS;
    signal?.throwIfAborted();
  }
  function advance(task: number, share: number): void {
    if (share > shares[task]) {
      done += share - shares[task];
      shares[task] = share;
    }
    if (onProgress && performance.now() >= nextCall) call(Math.min(1, done / tasks));
  }
  function watch(task: number, weight: number): (progress: Progress) => void {
    let [widest, counted] = [0, 0];
    return (progress) => {
      latest = progress;
      iterations += Math.max(0, progress.iterations - counted);
      counted = progress.iterations;
      if (progress.gap < Infinity) widest = Math.max(widest, progress.gap);
      // The gap falls about geometrically.
      const share = Math.log(widest / progress.gap) / Math.log(widest / tolerance);
      advance(task, weight * Math.min(0.99, share));
    };
  }
  return { watch: (...task) => onProgress && watch(...task), advance, finish: () => call(1) };
}

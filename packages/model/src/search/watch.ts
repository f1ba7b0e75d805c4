import { monitor } from '@svm/qp';

/** How far a search has come. */
export interface SearchProgress {
  /** Rises from 0 to 1. */
  readonly fraction: number;
}

/** The controls of a whole call. */
export interface Controls {
  /** An abort throws the signal's reason. */
  readonly signal?: AbortSignal;
  /** For all the fits together, the last included. Default: no limit. */
  readonly timeLimitMs?: number;
  readonly onProgress?: (progress: SearchProgress) => void;
}

/** One stage's share of the caller's time limit and progress bar. */
export interface Watch {
  readonly signal?: AbortSignal;
  /** The time that is left; undefined without a limit. */
  timeLimitMs(): number | undefined;
  /** Reports progress within the stage, and throws after an abort. */
  report(fraction: number): void;
  /** The part of the stage between two fractions, which may spend `timeShare` of the time left. */
  part(from: number, to: number, timeShare?: number): Watch;
}

/** During a long fit the caller still hears from us this often, and so can abort. */
const HEARTBEAT_MS = 50;

export function startWatch({ signal, timeLimitMs, onProgress }: Controls): Watch {
  // A solver's monitor refuses the same bad controls.
  monitor({ signal, timeLimitMs, onProgress: onProgress as () => void });
  let [reached, nextCall] = [0, -Infinity];

  function stage(start: number, end: number, limit = Infinity): Watch {
    const deadline = performance.now() + limit;
    const left = (): number => Math.max(0, deadline - performance.now());
    const at = (fraction: number): number =>
      fraction < 1 ? start + fraction * (end - start) : end;
    return {
      signal,
      timeLimitMs: () => (limit === Infinity ? undefined : left()),
      report(fraction) {
        if (onProgress && (at(fraction) > reached || performance.now() >= nextCall)) {
          onProgress({ fraction: (reached = Math.max(reached, at(fraction))) });
          nextCall = performance.now() + HEARTBEAT_MS;
        }
        signal?.throwIfAborted();
      },
      part: (from, to, timeShare = 1) => stage(at(from), at(to), timeShare * left()),
    };
  }
  const whole = stage(0, 1, timeLimitMs);
  whole.report(0);
  return whole;
}

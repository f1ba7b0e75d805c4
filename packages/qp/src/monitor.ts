import type { Progress, SolveOptions } from './solver.js';

const REPORT_INTERVAL_MS = 50;

/** Watches one solve for its caller. */
export interface Monitor {
  /** True once the time limit has passed. Throws the signal's reason after an abort. */
  expired(): boolean;
  /** Calls `onProgress` the first time and then at most every 50 ms, and checks the signal. */
  report(progress: () => Progress): void;
}

/** Validates the options that control a solve, and starts its clock. */
export function monitor(options: SolveOptions = {}): Monitor {
  const { tolerance, timeLimitMs = Infinity, signal, onProgress } = options;
  if (tolerance !== undefined) {
    checkNumber(
      'tolerance',
      tolerance,
      tolerance > 0 && tolerance < Infinity,
      'finite and above 0',
    );
  }
  checkNumber('timeLimitMs', timeLimitMs, timeLimitMs >= 0, '0 or more');
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw new TypeError('onProgress must be a function.');
  }
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
    throw new TypeError('signal must be an AbortSignal.');
  }
  const checkSignal = (): void => {
    if (signal?.aborted) throw signal.reason;
  };
  checkSignal();

  const deadline = timeLimitMs === Infinity ? Infinity : performance.now() + timeLimitMs;
  let nextReport = -Infinity;
  return {
    expired() {
      checkSignal();
      return deadline !== Infinity && performance.now() >= deadline;
    },
    report(progress) {
      if (onProgress && performance.now() >= nextReport) {
        onProgress(progress());
        nextReport = performance.now() + REPORT_INTERVAL_MS;
      }
      checkSignal();
    },
  };
}

function checkNumber(name: string, value: unknown, valid: boolean, rule: string): void {
  if (typeof value !== 'number') {
    throw new TypeError(`${name} must be a number, but its type is ${typeof value}.`);
  }
  if (!valid) throw new RangeError(`${name} must be ${rule}, but it is ${value}.`);
}

import { afterEach, expect, it, vi } from 'vitest';
import { monitor } from './monitor.js';

afterEach(() => vi.useRealTimers());

it('spaces its reports, and expires at the time limit', () => {
  vi.useFakeTimers();
  const reported = [];
  const control = monitor({ timeLimitMs: 120, onProgress: (at) => reported.push(at.iterations) });
  let iterations = 0;
  for (; !control.expired(); iterations++) {
    control.report(() => ({ iterations, objective: 0, gap: 1 }));
    vi.advanceTimersByTime(10);
  }
  expect(reported).toEqual([0, 5, 10]);
  expect(iterations).toBe(12);
});

it('refuses bad options by name, and an earlier abort', () => {
  expect(() => monitor({ tolerance: 0 })).toThrow('tolerance');
  expect(() => monitor({ timeLimitMs: NaN })).toThrow('timeLimitMs');
  expect(() => monitor({ tolerance: '1' })).toThrow(TypeError);
  expect(() => monitor({ signal: AbortSignal.abort(new Error('enough')) })).toThrow('enough');
});

// The rules that every contender is timed by. `peer.py` states them again for Python.

/** How many test rows are predicted one at a time. */
export const SINGLE_ROWS = 200;

/** The least time of up to five runs within two seconds, and the last run's value. */
export function best<T>(run: () => T): [seconds: number, value: T] {
  const times: number[] = [];
  for (let spent = 0; ;) {
    const start = performance.now();
    const value = run();
    times.push((performance.now() - start) / 1000);
    spent += times.at(-1)!;
    if (times.length === 5 || spent >= 2) return [Math.min(...times), value];
  }
}

/** The seconds that one call takes. */
export function perCall<Row>(rows: readonly Row[], predict: (row: Row) => unknown): number {
  return best(() => rows.map((row) => predict(row)))[0] / rows.length;
}

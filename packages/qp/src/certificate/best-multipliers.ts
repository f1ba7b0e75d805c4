/** A way that a variable can move. Its violation is gain + sign · Σ λₖ aₖ[variable]. */
export interface Move {
  readonly variable: number;
  /** 1 for a move down, −1 for a move up. */
  readonly sign: number;
  readonly gain: number;
}

/** The λ that minimise the largest violation of any move. */
export function bestMultipliers(moves: Move[], rows: Float64Array[]): Float64Array {
  const disjoint = moves.every(
    ({ variable }) => rows.reduce((count, a) => count + Number(a[variable] !== 0), 0) <= 1,
  );
  return disjoint ? Float64Array.from(rows, (a) => balance(moves, a)) : simplex(moves, rows);
}

/**
 * For one equality each violation is a line in λ. The lowest point of their maximum is found by
 * moving to where the highest rising and falling lines cross, until that is no higher than before.
 */
function balance(moves: Move[], a: Float64Array): number {
  const lines = moves.map(({ variable, sign, gain }) => ({ gain, slope: sign * a[variable] }));
  const rising = lines.filter(({ slope }) => slope > 0);
  const falling = lines.filter(({ slope }) => slope < 0);
  if (rising.length === 0 || falling.length === 0) {
    // Any λ beyond the last root clears every violation; take the nearest.
    const roots = [...rising, ...falling].map(({ gain, slope }) => -gain / slope);
    const nearest = rising.length > 0 ? Math.min : Math.max;
    return roots.reduce((best, root) => nearest(best, root), roots[0] ?? 0);
  }
  let lambda = 0;
  let level = -Infinity;
  for (;;) {
    const [up, down] = [rising, falling].map((side) =>
      side.reduce((top, line) =>
        line.gain + line.slope * lambda > top.gain + top.slope * lambda ? line : top,
      ),
    );
    const crossing = (down.gain - up.gain) / (up.slope - down.slope);
    const height = up.gain + up.slope * crossing;
    if (!(height > level)) return lambda;
    lambda = crossing;
    level = height;
  }
}

const SMALLEST_PIVOT = 1e-9;

/**
 * For overlapping equalities, λ are the prices of the linear program
 * maximise Σ yⱼ gainⱼ subject to Σ yⱼ signⱼ aₖ[variableⱼ] = 0, Σ yⱼ ≤ 1, y ≥ 0.
 */
function simplex(moves: Move[], rows: Float64Array[]): Float64Array {
  // Columns: the moves, the slack of Σ y ≤ 1, one that records each price, the right-hand side.
  const slack = moves.length;
  const last = slack + rows.length + 1;
  const createRow = (entry: (move: Move) => number): Float64Array => {
    const row = new Float64Array(last + 1);
    row.set(moves.map(entry));
    return row;
  };
  const largest = (row: Float64Array, score: (value: number) => number): number => {
    let best = slack;
    for (let j = 0; j < slack; j++) if (score(row[j]) > score(row[best])) best = j;
    return best;
  };
  const costs = createRow(({ gain }) => gain);
  const budget = createRow(() => 1);
  budget[slack] = budget[last] = 1;
  const balances = rows.map((a, k) => {
    const row = createRow(({ variable, sign }) => sign * a[variable]);
    const scale = Math.abs(row[largest(row, Math.abs)]) || 1;
    row[slack + 1 + k] = 1;
    return row.map((value) => value / scale);
  });
  const tableau = [costs, budget, ...balances];
  const pivot = (source: Float64Array, column: number): void => {
    const divisor = source[column];
    for (let j = 0; j <= last; j++) source[j] /= divisor;
    for (const row of tableau) {
      const factor = row[column];
      if (row === source || factor === 0) continue;
      for (let j = 0; j <= last; j++) row[j] -= factor * source[j];
    }
  };

  const independent = [budget];
  for (const row of balances) {
    const column = largest(row, Math.abs);
    if (Math.abs(row[column]) <= SMALLEST_PIVOT) continue;
    pivot(row, column);
    independent.push(row);
  }
  // Distinct, tiny right-hand sides keep the method from cycling among degenerate vertices.
  for (let k = 1; k < independent.length; k++) independent[k][last] = 1e-14 * Math.sqrt(k + 1);

  for (let step = 0; step < 100 * last; step++) {
    const column = largest(costs, (value) => value);
    if (!(costs[column] > 0)) break;
    const blocking = independent.filter((row) => row[column] > SMALLEST_PIVOT);
    if (blocking.length === 0) break;
    const room = (row: Float64Array): number => Math.max(row[last], 0) / row[column];
    pivot(
      blocking.reduce((first, row) => (room(row) < room(first) ? row : first)),
      column,
    );
  }
  return costs.slice(slack + 1, last);
}

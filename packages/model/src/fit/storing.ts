// With many support vectors, class pairs compute the same kernel values again and again, and one
// stored matrix is quicker. The first pair tells; the budget has no say, since it must not change a result.
import { isMatrix, type Data } from '@svm/kernels';
import type { Tasks } from '../problem/tasks.js';
import type { Outcome } from './outcome.js';

/** A larger matrix does not fit the default budget. */
const MOST_ROWS = 14_000;
/** With fewer values in a row, computing a kernel value is as quick as fetching it. */
const LEAST_WIDTH = 64;

/** Whether to solve the first task alone, and ask `storingPays`. */
export function mayStore(data: Data<unknown>, { count }: Tasks): boolean {
  return (
    count > 1 &&
    data.rows <= MOST_ROWS &&
    isMatrix(data) &&
    data.values.length >= LEAST_WIDTH * data.rows
  );
}

/** A solve needs its support vectors' rows in 16 bits, then half of their square in float32. */
export function storingPays(
  { rows, machine }: Outcome,
  data: Data<unknown>,
  { count }: Tasks,
): boolean {
  const support = machine.dual.rows.length;
  return (count - 1) * support * (0.6 * rows + 0.5 * support) > 0.6 * data.rows ** 2;
}

import type { Floats } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { strideFor } from './tiles.js';
import type { Columns, MeasuredTiles } from './tiles.js';

/** How many values are computed between looks at the clock; a user's kernel may be slow. */
const CHECK_EVERY = 16;

/** Tiles computed one float64 value at a time: for custom kernels, and where there is no WebAssembly. */
export function scalarTiles(value: (row: number, column: number) => number): MeasuredTiles {
  const free = (): void => undefined;

  function* columns(index: Int32Array): Steps<Columns> {
    const stride = strideFor(index.length);
    function* fill(rows: Int32Array, out: Floats, offsets: Int32Array): Steps {
      for (let k = 0; k < rows.length; k++) {
        out.fill(0, offsets[k] + index.length, offsets[k] + stride);
        yield* inSlices(index.length, (at) => (out[offsets[k] + at] = value(rows[k], index[at])));
      }
    }
    yield;
    return { stride, fill, free };
  }
  return {
    Values: Float64Array,
    offset: 0,
    cost: 100,
    columnBytes: 0,
    extreme: 0,
    precision: 'float64',
    roundoff: 0,
    columns,
    free,
  };
}

/** Calls `work` for each number below `count`, yielding about every millisecond however slow it is. */
export function* inSlices(count: number, work: (at: number) => unknown): Steps {
  for (let at = 0, slice = CHECK_EVERY; at < count;) {
    const began = performance.now();
    for (const end = Math.min(count, at + slice); at < end; at++) work(at);
    const quick = performance.now() - began < 0.5;
    slice = quick ? Math.min(4 * slice, 1024) : Math.ceil(slice / 2);
    yield;
  }
}

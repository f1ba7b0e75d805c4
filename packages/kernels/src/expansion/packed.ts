import { range, selectRows } from '../kernel/data.js';
import type { Kernel } from '../kernel/kernel.js';
import { pointwise } from '../kernel/pointwise.js';
import type { Matrix } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { loopFor } from '../runtime/workspace.js';
import type { Workspace } from '../runtime/workspace.js';
import { program } from '../tiles/loops.js';
import { chooseOffset, measureRoundoff, openTiles } from '../tiles/open.js';
import { packedOffsets, strideFor, sumError } from '../tiles/tiles.js';
import type { Columns, Precision, Tiles } from '../tiles/tiles.js';
import type { IsSettled, KernelSum } from './plain.js';

/** Below this many support vectors, float64 costs too little to give up. */
const FEW = 200;
/** A first look may be this many times rougher than the accuracy, and pays from this many rows. */
const ROUGHER = 50;
const ROWS_FOR_A_LOOK = 32;

/** The support vectors in one precision, and the error that a sum then has. */
interface Stage {
  readonly tiles: Tiles;
  readonly error: number;
  columns?: Columns;
}

/** Support vectors and coefficients in the scratch area, in each precision that has been called for. */
export class PackedSupport {
  private readonly stages = new Map<Precision, Stage | undefined>();
  private readonly termArgs: number[];
  private readonly termCount: number;
  private readonly totals: number[];

  constructor(
    private readonly workspace: Workspace,
    private readonly kernel: Kernel,
    private readonly support: Matrix,
    private readonly sums: readonly KernelSum[],
    private readonly accuracy: number,
  ) {
    const starts = workspace.alloc(Int32Array, sums.length + 1).fill(0);
    sums.forEach(({ terms }, sum) => (starts[sum + 1] = starts[sum] + terms.length));
    this.termCount = starts[sums.length];
    this.totals = sums.map(({ coef }) => Array.from(coef).reduce((a, b) => a + b, 0));
    if (sums.length === 1) {
      const [{ terms, coef }] = sums;
      const coefs = workspace.alloc(Float64Array, strideFor(support.rows)).fill(0);
      for (let at = 0; at < terms.length; at++) coefs[terms[at]] += coef[at];
      this.termArgs = [1, 0, 0, coefs.byteOffset];
      return;
    }
    const terms = workspace.alloc(Int32Array, this.termCount);
    const coefs = workspace.alloc(Float64Array, this.termCount);
    sums.forEach((sum, at) => {
      terms.set(sum.terms, starts[at]);
      coefs.set(sum.coef, starts[at]);
    });
    this.termArgs = [sums.length, starts.byteOffset, terms.byteOffset, coefs.byteOffset];
  }

  /** Writes the sums for each query, in the quickest precision that is accurate enough and holds them. */
  *evaluate(queries: Matrix, out: Float64Array, isSettled?: IsSettled): Steps {
    const exactOnly = this.accuracy === 0 || this.support.rows < FEW;
    for (const precision of exactOnly ? [] : (['integer', 'float32'] as const)) {
      const stage = yield* this.prepare(precision);
      const rough = stage && stage.error > this.accuracy;
      if (!stage || (rough && !(isSettled && queries.rows >= ROWS_FOR_A_LOOK))) continue;
      if (!(yield* this.attempt(stage, queries, out))) continue;
      if (rough)
        yield* this.settle(queries, out, (start) => isSettled!(out, start, 2 * stage.error));
      return;
    }
    yield* this.attempt((yield* this.prepare('float64'))!, queries, out);
  }

  /** Computes again, to the accuracy, the rows whose rough sums are not enough. */
  private *settle(queries: Matrix, out: Float64Array, isEnough: (start: number) => boolean): Steps {
    const count = this.sums.length;
    const doubtful = range(queries.rows).filter((row) => !isEnough(row * count));
    const sums = new Float64Array(doubtful.length * count);
    if (doubtful.length > 0) yield* this.evaluate(selectRows(queries, doubtful), sums);
    doubtful.forEach((row, k) => out.set(sums.subarray(k * count, (k + 1) * count), row * count));
  }

  private *prepare(precision: Precision): Steps<Stage | undefined> {
    const { workspace, kernel, support, sums, stages } = this;
    if (stages.has(precision)) return stages.get(precision);
    const exact = pointwise(kernel, support)(support);
    const offset = chooseOffset(kernel, support.rows, exact);
    let tiles = yield* openTiles(workspace, kernel, support, precision, offset);
    let error = 0;
    if (tiles && precision !== 'float64') {
      const { roundoff } = yield* measureRoundoff(workspace, tiles, precision, support.rows, exact);
      error = sums.reduce((most, { coef }) => Math.max(most, sumError(roundoff, coef)), 0);
      if (!(error <= ROUGHER * this.accuracy)) tiles = void tiles.free();
    }
    return stages.set(precision, tiles && { tiles, error }).get(precision);
  }

  private *attempt(stage: Stage, queries: Matrix, out: Float64Array): Steps<boolean> {
    const columns = (stage.columns ??= yield* stage.tiles.columns(range(this.support.rows)));
    const source = yield* columns.against!(queries);
    if (!source) return false;
    const { workspace, totals } = this;
    const { rows } = queries;
    const { stride } = columns;
    const values = workspace.alloc(stage.tiles.Values, rows * stride);
    const results = workspace.alloc(Float64Array, out.length);
    try {
      yield* source.fill(range(rows), values, packedOffsets(rows, stride));
      const args = [values.byteOffset, stride, rows, ...this.termArgs, results.byteOffset];
      const costNs = 0.3 * rows * this.termCount;
      yield* workspace.run(program, loopFor('reduce', values), Math.ceil(rows / 4), args, costNs);
      let finite = true;
      for (let at = 0; at < out.length;) {
        for (let sum = 0; sum < totals.length; sum++, at++) {
          out[at] = results[at] + stage.tiles.offset * totals[sum];
          finite &&= Number.isFinite(out[at]);
        }
      }
      return finite;
    } finally {
      workspace.free(values, results);
      source.free();
    }
  }
}

// Tiles for sums, products, scalings and normalisations of built-in kernels.
import type { CombinedKernel } from '../kernel/kernel.js';
import { normalizers } from '../kernel/pointwise.js';
import type { Floats, Matrix, Vector } from '../matrix/matrix.js';
import type { Steps } from '../runtime/steps.js';
import { loopFor } from '../runtime/workspace.js';
import type { Workspace } from '../runtime/workspace.js';
import { program } from './loops.js';
import { packedOffsets } from './tiles.js';
import type { Columns, RowSource, Tiles } from './tiles.js';

export function combinedTiles(
  workspace: Workspace,
  kernel: CombinedKernel<Vector>,
  matrix: Matrix,
  parts: readonly Tiles[],
): Tiles {
  const { Values, extreme } = parts[0];
  /** A scaling and a normalisation both multiply by one factor for each of the two rows. */
  function factorsOf(rows: Matrix): Float64Array | undefined {
    if (kernel.name === 'normalize') return normalizers(kernel.parts[0], rows);
    const { factor } = kernel.params;
    return factor ? new Float64Array(rows.rows).fill(Math.sqrt(factor)) : undefined;
  }
  const ownFactors = factorsOf(matrix);

  function* columns(index: Int32Array): Steps<Columns> {
    const inner: Columns[] = [];
    for (const part of parts) inner.push(yield* part.columns(index));
    const { stride } = inner[0];
    const columnFactors = workspace.alloc(Values, stride).fill(0);
    if (ownFactors) index.forEach((row, at) => (columnFactors[at] = ownFactors[row]));

    function source(sources: RowSource[], factors: Float64Array | undefined): RowSource {
      function* fill(rows: Int32Array, out: Floats, offsets: Int32Array): Steps {
        const count = rows.length;
        const targets = workspace.copy(Int32Array, offsets);
        const scratch = workspace.alloc(Values, factors ? count : count * stride);
        const blend = (other: Floats, rowFactors: number): Steps => {
          const multiply = Number(kernel.name !== 'sum');
          const args = [
            targets.byteOffset,
            out.byteOffset,
            stride,
            other.byteOffset,
            multiply,
            rowFactors,
          ];
          return workspace.run(program, loopFor('blend', out), count, args, 0.2 * count * stride);
        };
        try {
          yield* sources[0].fill(rows, out, offsets);
          for (const other of sources.slice(1)) {
            yield* other.fill(rows, scratch, packedOffsets(count, stride));
            yield* blend(scratch, 0);
          }
          if (!factors) return;
          rows.forEach((row, at) => (scratch[at] = factors[row]));
          yield* blend(columnFactors, scratch.byteOffset);
        } finally {
          workspace.free(targets, scratch);
        }
      }
      return { fill, free: () => sources.forEach((part) => part.free()) };
    }

    function* against(queries: Matrix): Steps<RowSource> {
      const sources: RowSource[] = [];
      for (const part of inner) sources.push((yield* part.against!(queries))!);
      return source(sources, factorsOf(queries));
    }
    const own = source(inner, ownFactors);
    function free(): void {
      own.free();
      workspace.free(columnFactors);
    }
    return { ...own, free, stride, against };
  }

  const cost = parts.reduce((total, part) => total + part.cost + 0.2, 0);
  const columnBytes = parts.reduce((total, part) => total + part.columnBytes, 0);
  const free = (): void => parts.forEach((part) => part.free());
  return { Values, offset: 0, cost, columnBytes, extreme, columns, free };
}

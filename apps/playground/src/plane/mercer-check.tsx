import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Point } from '../points/points.js';
import type { Settings } from '../state/settings.js';
import { short } from '../ui/format.js';
import { Figures } from '../ui/panels.js';
import { usePalette } from '../ui/theme.js';
import { useJob } from '../workers/use-job.js';
import { CODE_LIMIT, sceneOf, type Approved } from './use-fit.js';

/** The Gram matrix of the points, its smallest eigenvalue and the verdict. */
export function MercerCheck(props: {
  settings: Settings;
  points: readonly Point[];
  custom?: Approved;
}): VNode {
  const { settings, points, custom } = props;
  const scene = sceneOf(settings) + custom?.code;
  const input = useMemo(
    () => ({ settings, points, custom: custom?.code }),
    [scene, points, custom],
  );
  const { value, error } = useJob('mercer', input, { scene, limit: CODE_LIMIT });
  if (!value)
    return <p class="hint">{error ? 'There is no Gram matrix to check.' : 'Checking…'}</p>;
  const { psd, symmetric, minEigenvalue, matrix } = value;
  const failure = symmetric ? 'has a negative eigenvalue' : 'is not symmetric';
  return (
    <div class="mercer">
      <GramMatrix matrix={matrix} />
      <div>
        <p class={psd ? 'verdict pass' : 'verdict fail'} role="status">
          {psd ? '✓ Passes on these points' : '✗ Not a valid kernel'}
        </p>
        <Figures of={{ 'Smallest eigenvalue': short(minEigenvalue, 3) }} />
        <p class="hint">
          The Gram matrix of {matrix.length} points{' '}
          {psd ? 'is positive semi-definite, to within rounding' : failure}. Blue entries are
          positive, orange ones negative.
        </p>
      </div>
    </div>
  );
}

function GramMatrix({ matrix }: { matrix: readonly Float64Array[] }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette();
  const size = matrix.length;
  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    const largest = Math.max(...matrix.map((row) => Math.max(...row.map(Math.abs)))) || 1;
    context.clearRect(0, 0, size, size);
    matrix.forEach((row, i) =>
      row.forEach((value, j) => {
        context.globalAlpha = Math.abs(value) / largest;
        context.fillStyle = palette.classes[value < 0 ? 1 : 0];
        context.fillRect(j, i, 1, 1);
      }),
    );
  }, [matrix, palette]);
  return <canvas ref={canvas} width={size} height={size} role="img" aria-label="Gram matrix" />;
}

import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Cell } from '../../compute/heat-map.js';
import type { Point } from '../../points/points.js';
import { taskOf, type Store } from '../../state/settings.js';
import { score, short } from '../../ui/format.js';
import { Card } from '../../ui/panels.js';
import { useJob } from '../../workers/use-job.js';

const OPTIONS = {
  delayMs: 350,
  limit: { ms: 20_000, error: 'The search takes too long with this kernel and these points.' },
};

/** Scores this far below the best, or further, get the palest shade. */
const SHADED_RANGE = 0.25;

/** Cross-validated scores over C and gamma. Choosing a cell applies its settings. */
export function HeatMap({ settings, update, points }: Store & { points: readonly Point[] }): VNode {
  const { kernel, degree, coef0, epsilon, balanced } = settings;
  const isRegression = taskOf(settings.type) === 'regression';
  const type = isRegression ? ('svr' as const) : ('svc' as const);
  const input = useMemo(
    () => ({ settings: { ...settings, type, hard: false, solver: 'smo' as const }, points }),
    [points, type, kernel, degree, coef0, epsilon, balanced],
  );
  const { value, error, busy } = useJob('heatMap', input, OPTIONS);
  const best = Math.max(...(value?.rows.flat().map((cell) => cell.score || 0) ?? []));

  function button({ C, gamma, score: mean }: Cell): VNode {
    const shade = Math.max(0, 1 - (best - mean) / SHADED_RANGE) ** 2 || 0;
    const isCurrent =
      settings.type === type &&
      !(type === 'svc' && settings.hard) &&
      C === settings.C &&
      (gamma ?? settings.gamma) === settings.gamma;
    const name = `C ${C}${gamma ? `, gamma ${gamma}` : ''}: ${score(mean, isRegression)}`;
    return (
      <button
        class={shade > 0.6 ? 'strong' : undefined}
        style={{ '--shade': `${shade > 0.6 ? 50 + 50 * shade : 6 + 65 * shade}%` }}
        title={name}
        aria-label={name}
        aria-pressed={isCurrent}
        onClick={() => update({ type, hard: false, C, ...(gamma && { gamma }) })}
      >
        {mean < 0 ? '<0' : short(Math.round(100 * mean))}
      </button>
    );
  }

  // A drag renders this on every frame, and changes none of the cells.
  const rows = useMemo(
    () =>
      value?.rows.map((row) => (
        <tr key={row[0].gamma}>
          <th scope="row">{row[0].gamma && `γ ${row[0].gamma}`}</th>
          {row.map((cell) => (
            <td key={cell.C}>{button(cell)}</td>
          ))}
        </tr>
      )),
    [value, settings.type, settings.hard, settings.C, settings.gamma],
  );

  return (
    <Card title={`Cross-validated ${isRegression ? 'R² × 100' : 'accuracy, %'}`}>
      {value ? (
        <>
          <table class="heat" aria-busy={busy}>
            <tbody>
              {rows}
              <tr>
                <th scope="row">C</th>
                {value.rows[0].map(({ C }) => (
                  <th key={C} scope="col">
                    {C}
                  </th>
                ))}
              </tr>
            </tbody>
          </table>
          <p class="hint">
            {value.rows.length > 1 ? 'Bottom left underfits, top right overfits. ' : ''}
            Choose a cell to try it.
            {value.sampled && ` Scored on ${value.sampled} of the points.`}
          </p>
        </>
      ) : (
        <p class={error ? 'hint' : 'hint heat-space'}>{error ?? 'Searching…'}</p>
      )}
    </Card>
  );
}

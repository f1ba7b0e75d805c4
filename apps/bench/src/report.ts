import { cpus } from 'node:os';
import { markdownTable } from 'markdown-table';
import type { Outcome, Rules } from './race.js';

export type Entry = Outcome & { readonly group: string };

type Step = 'fit' | 'predict' | 'predictOne';

const STEPS: [Step, title: string, unit: number][] = [
  ['fit', 'Fit, in seconds', 1],
  ['predict', 'Predicting the test rows, in milliseconds', 1e3],
  ['predictOne', 'Predicting one row, in microseconds', 1e6],
];

const figure = (value: number, suffix = ''): string =>
  Number.isFinite(value) ? `${Number(value.toPrecision(3))}${suffix}` : '–';

/** The fastest peer's time over ours. */
function speedUp({ ours, peers }: Outcome, step: Step): number {
  return Math.min(...[...peers.values()].map((peer) => peer[step])) / (ours?.[step] ?? NaN);
}

/** A row for each case, and after each group the geometric mean of its ratios. */
function timings(entries: readonly Entry[], step: Step, unit: number): string {
  const peers = [...new Set(entries.flatMap((entry) => [...entry.peers.keys()]))];
  const rows = [...new Set(entries.map(({ group }) => group))].flatMap((group) => {
    const outcomes = entries.filter((entry) => entry.group === group);
    const cases = outcomes.map((outcome) => {
      const results = [outcome.ours, ...peers.map((name) => outcome.peers.get(name))];
      const times = results.map((result) => figure((result?.[step] ?? NaN) * unit));
      return [outcome.name, ...times, figure(speedUp(outcome, step), '×')];
    });
    const logs = outcomes.map((each) => Math.log(speedUp(each, step))).filter(Number.isFinite);
    if (logs.length < 2) return cases;
    const mean = Math.exp(logs.reduce((sum, log) => sum + log, 0) / logs.length);
    return [
      ...cases,
      [`**${group}, geometric mean**`, '', ...peers.map(() => ''), figure(mean, '×')],
    ];
  });
  return markdownTable([['case', 'svm', ...peers, 'fastest peer ÷ svm'], ...rows]);
}

function answers(outcomes: readonly Outcome[], threads: number): string {
  return markdownTable([
    ['case', 'data', 'test score', 'peak MB', `fit, 1 thread ÷ ${threads}`, 'check'],
    ...outcomes.map(({ name, shape, ours, oneThread, faults, notes }) => [
      name,
      shape,
      figure(ours?.score ?? NaN),
      figure(ours?.peakMB ?? NaN),
      figure(ours && oneThread ? oneThread.fit / ours.fit : NaN, '×'),
      [faults.length > 0 ? `WRONG: ${faults.join(', ')}` : 'optimal', ...notes].join('; '),
    ]),
  ]);
}

/** The results as Markdown. */
export function report(outcomes: readonly Entry[], { peers, threads }: Rules): string {
  const versions = [...new Set(peers.map(({ version }) => version))].join(', ') || 'none installed';
  return [
    `${cpus()[0]?.model}, threads: ${threads}, Node ${process.versions.node}. Peers: ${versions}.`,
    ...STEPS.flatMap(([step, title, unit]) => [`### ${title}`, timings(outcomes, step, unit)]),
    '### Answers, memory and threads',
    answers(outcomes, threads),
  ].join('\n\n');
}

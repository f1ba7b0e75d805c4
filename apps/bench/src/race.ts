import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { disagreement, score } from './checks/agreement.js';
import { optimalityFault } from './checks/optimality.js';
import { ourselves, run, type Peer } from './contenders/lineup.js';
import { readJob, writeJob } from './job.js';
import type { OurResult, Result, Settings, Split } from './job.js';

export interface Rules {
  readonly peers: readonly Peer[];
  readonly threads: number;
  /** Seconds for one contender on one case. */
  readonly timeout: number;
  /** How many of the peers run. With none, svm is not repeated on one thread either. Default: all. */
  readonly most?: number;
}

export interface Outcome {
  readonly name: string;
  readonly shape: string;
  readonly ours?: OurResult & { readonly score: number };
  readonly oneThread?: Result;
  readonly peers: Map<string, Result>;
  /** What is wrong with our answer. */
  readonly faults: string[];
  /** Peers that gave no answer, or another one. */
  readonly notes: string[];
}

const FOLDS = 5;

function raceIn(folder: string, name: string, { peers, threads, timeout, most }: Rules): Outcome {
  // Read back, so that the checks see the rounded values that the contenders saw.
  const job = readJob(folder);
  const shape = `${job.X.rows} × ${job.X.cols}${job.X.kind === 'csr' ? ', sparse' : ''}`;
  const outcome: Outcome = { name, shape, peers: new Map(), faults: [], notes: [] };
  const ours = run<OurResult>(ourselves(threads), folder, timeout);
  if (typeof ours === 'string') return { ...outcome, faults: [ours] };
  const fault = optimalityFault({ ...job, ...ours.best }, ours.machines);
  if (fault) outcome.faults.push(fault);

  let oneThread: OurResult | undefined;
  if (threads > 1 && most !== 0) {
    const alone = run<OurResult>(ourselves(1), folder, timeout);
    if (typeof alone === 'string') outcome.notes.push(`svm on one thread ${alone}`);
    else if (isDeepStrictEqual(alone.machines, ours.machines)) oneThread = alone;
    else outcome.faults.push('one thread gives another model');
  }

  for (const peer of peers.filter((peer) => peer.takes(job)).slice(0, most)) {
    const theirs = run(peer, folder, timeout);
    const note = typeof theirs === 'string' ? theirs : disagreement(job, ours, theirs);
    if (note) outcome.notes.push(`${peer.name} ${note}`);
    if (typeof theirs !== 'string') outcome.peers.set(peer.name, theirs);
  }
  return { ...outcome, ours: { ...ours, score: score(job, ours) }, oneThread };
}

/** Runs every contender on the same arrays, one after another, and checks the answers. */
export function race(name: string, settings: Settings, split: Split, rules: Rules): Outcome {
  const folder = mkdtempSync(join(tmpdir(), 'svm-bench-'));
  try {
    const folds = split.y.map((_, row) => row % FOLDS);
    writeJob(folder, { ...settings, ...split, folds, epsilon: 0.1, nu: 0.1, tolerance: 1e-3 });
    return raceIn(folder, name, rules);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

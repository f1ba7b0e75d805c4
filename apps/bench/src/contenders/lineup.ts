import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Job, Result } from '../job.js';

/** A program that runs the job in its current folder, and writes `result.json` there. */
export interface Contender {
  readonly name: string;
  readonly command: readonly string[];
}

export interface Peer extends Contender {
  readonly version: string;
  takes(job: Job): boolean;
}

/** A sparse matrix is expanded for a peer only up to this many entries. */
const MOST_EXPANDED = 1e8;

const expandable = ({ X }: Job): boolean => X.rows * X.cols <= MOST_EXPANDED;
const besideBundle = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export function ourselves(threads: number): Contender {
  return { name: 'svm', command: [process.execPath, besideBundle('svm.js'), String(threads)] };
}

function pythonPeers(python: string, threads: number): Peer[] {
  const installed = (distribution: string, module: string, peers: Variant[]): Peer[] => {
    const script = `from importlib.metadata import version; print(version("${distribution}"))`;
    const { status, stdout } = spawnSync(python, ['-c', script], { encoding: 'utf8' });
    if (status !== 0) return [];
    return peers.map(({ name, takes, flags = [] }) => ({
      name,
      takes,
      version: `${distribution} ${stdout.trim()}`,
      command: [python, besideBundle('../peer.py'), module, String(threads), ...flags],
    }));
  };
  type Variant = { name: string; takes: (job: Job) => boolean; flags?: string[] };
  const accelerated = (job: Job): boolean =>
    !job.tune && job.type !== 'one-class' && job.kernel !== 'linear';
  return [
    ...installed('scikit-learn-intelex', 'sklearnex', [
      { name: 'intelex', takes: accelerated },
      {
        name: 'intelex-dense',
        takes: (job) => accelerated(job) && job.X.kind === 'csr' && expandable(job),
        flags: ['dense'],
      },
    ]),
    ...installed('scikit-learn', 'sklearn', [{ name: 'scikit-learn', takes: ({ tune }) => !tune }]),
  ];
}

function javascriptPeers(): Peer[] {
  const require = createRequire(import.meta.url);
  try {
    const { version } = require('libsvm-js/package.json') as { version: string };
    const command = [process.execPath, besideBundle('libsvm-js.js'), require.resolve('libsvm-js')];
    const takes = (job: Job): boolean => !job.grid && !job.tune && expandable(job);
    return [{ name: 'libsvm-js', version: `libsvm-js ${version}`, command, takes }];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND') return [];
    throw error;
  }
}

/** The usually quickest come first. */
export function installedPeers(python: string, threads: number): Peer[] {
  return [...pythonPeers(python, threads), ...javascriptPeers()];
}

/** Gives the contender's result, or the reason that there is none. */
export function run<R extends Result>(who: Contender, folder: string, seconds: number): R | string {
  const [program, ...args] = who.command;
  const output = join(folder, 'result.json');
  rmSync(output, { force: true });
  const options = { cwd: folder, encoding: 'utf8', timeout: seconds * 1000 } as const;
  const { status, error, stderr } = spawnSync(program, args, options);
  if (status === 0) return JSON.parse(readFileSync(output, 'utf8')) as R;
  if (error && 'code' in error && error.code === 'ETIMEDOUT') {
    return `stopped after ${seconds} s`;
  }
  const cause = error?.message ?? /^\w*Error\b.{0,150}/m.exec(stderr)?.[0];
  return `failed: ${cause ?? `exit status ${status}`}`;
}

// The shared path: distances once for every gamma, and each kernel matrix once for every fold and C.
import { gram, leaves, resolveKernel, type Gram, type Kernel } from '@svm/kernels';
import { interleave, type Lease, type Steps } from '@svm/kernels/runtime';
import { machineCount } from '../../problem/kinds.js';
import type { Study } from '../study.js';
import type { Batch } from './batch.js';
import { groupBy, ownNames, type Candidate } from './candidate.js';
import { solveChain, type Lead } from './chain.js';
import { commonScene, ownScene, type Placed, type Scene } from './scene.js';
import type { Split } from './split.js';

/** Every machine carries every held-out row. Past this many in all, separate fits need less memory. */
const MOST_HELD_OUT = 2 ** 21;
/** A larger kernel matrix fits no usual budget, and is quicker computed as for a single fit. */
const MOST_STORED_ROWS = 2 ** 14;

/** A kernel matrix, held until its last chain ends. */
interface SharedMatrix {
  readonly open: () => Gram<unknown>;
  chainsLeft: number;
  held?: { readonly gram: Gram<unknown>; readonly lease: Lease };
}

/** Whether a family's fits can be solved together, and have anything to gain by it. */
export function canShare(
  study: Study,
  family: readonly Candidate[],
  splits: readonly Split[],
): boolean {
  const { kernel, solver, probability, standardize, multiclass } = family[0].estimator.options;
  if (solver || probability || (study.prepare && kernel.kind === 'precomputed')) return false;
  const machines = machineCount(study.targets.classes?.length ?? 2, multiclass);
  if (machines > 1 && splits.some(({ test }) => machines * test.length > MOST_HELD_OUT)) {
    return false;
  }
  return family.length > 1 || !(study.prepare || standardize || followsRows(kernel));
}

/** Fits candidates that differ at most in their own and their kernel's parameters. */
export function* fitTogether(
  batch: Batch,
  family: readonly Candidate[],
  splits: readonly Split[],
): Steps {
  const { study } = batch;
  const { estimator } = family[0];
  if (!study.prepare && !estimator.options.standardize) {
    const data = study.dataFor(estimator.options.kernel);
    return yield* fitScene(batch, family, commonScene(study, splits, data));
  }
  for (const split of splits) {
    if (batch.isOpen()) yield* fitScene(batch, family, ownScene(study, split, estimator));
  }
}

/** True when a gamma is left to follow the training rows, which makes it differ between folds. */
function followsRows(kernel: Kernel<unknown>): boolean {
  return leaves(kernel).some(
    ({ kind, params }) => kind === 'builtin' && 'gamma' in params && params.gamma === undefined,
  );
}

function* fitScene(batch: Batch, family: readonly Candidate[], { data, folds }: Scene): Steps {
  const { estimator } = family[0];
  const { threads, memoryMB, simd, multiclass } = estimator.options;
  const reuse = data.rows <= MOST_STORED_ROWS;
  const base = gram(estimator.options.kernel, data, { threads, memoryMB, simd, reuse });
  const own = ownNames(estimator);
  const along = own.includes('C') ? 'C' : 'nu';
  const position = ({ estimator }: Candidate): number => estimator.options[along] ?? 0;

  const jobs: { chain: Candidate[]; fold: Placed; matrix: SharedMatrix; lead: Lead }[] = [];
  for (const setting of groupBy(family, (name) => !own.includes(name))) {
    const { kernel } = setting[0].estimator.options;
    const chains = groupBy(setting, (name) => name !== along);
    for (const chain of chains) chain.sort((a, b) => position(a) - position(b));
    const leads = chains.map((): Lead => ({ fold: folds[0], foldsLeft: folds.length }));
    for (const sharers of followsRows(kernel) ? folds.map((fold) => [fold]) : [folds]) {
      const matrix = {
        open: () => base.withKernel(resolveKernel(kernel, data, sharers[0].targets().sampleWeight)),
        chainsLeft: chains.length * sharers.length,
      };
      for (const fold of sharers)
        chains.forEach((chain, at) => jobs.push({ chain, fold, matrix, lead: leads[at] }));
    }
  }

  const machines = machineCount(folds[0].split.classes?.length ?? 2, multiclass);
  const lease = base.lease();
  const width = Math.ceil(lease.width(data.rows) / machines);
  try {
    yield* interleave(jobs.length, width, function* (at) {
      const { chain, fold, matrix, lead } = jobs[at];
      if (!batch.isOpen()) return;
      if (!matrix.held) {
        const opened = matrix.open();
        matrix.held = { gram: opened, lease: opened.lease() };
      }
      yield* solveChain(batch, chain, fold, matrix.held, lead);
      if (--matrix.chainsLeft > 0) return;
      matrix.held.lease.release();
      matrix.held = undefined;
    });
  } finally {
    for (const { matrix } of jobs) matrix.held?.lease.release();
    lease.release();
  }
}

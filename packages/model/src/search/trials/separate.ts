// The plain path: an ordinary fit for each candidate and fold.
import { interleave, threadCount, type Steps } from '@svm/kernels/runtime';
import { evaluator, toQueries } from '../../fitted/evaluator.js';
import { stateOf } from '../../fitted/model.js';
import { pick } from '../study.js';
import type { Batch, Fitted } from './batch.js';
import type { Candidate } from './candidate.js';
import { answerSheet, classWeightFor, sidesOfSplit, type Split } from './split.js';

/** Each running fit holds a copy of its rows, so few run at once. */
const FITS_PER_THREAD = 2;

/** Fits candidates that differ at most in their own and their kernel's parameters. */
export function* fitSeparately(
  batch: Batch,
  family: readonly Candidate[],
  splits: readonly Split[],
): Steps {
  const { study, watch } = batch;
  const { kernel, threads } = family[0].estimator.options;
  const width = threadCount(threads) > 1 ? FITS_PER_THREAD * threadCount(threads) : 1;

  yield* interleave(family.length * splits.length, width, function* (job) {
    if (!batch.isOpen()) return;
    const candidate = family[Math.floor(job / splits.length)];
    const split = splits[job % splits.length];
    const { train, test } = sidesOfSplit(study, split, kernel);
    yield* batch.attempt(candidate, split, function* (report): Steps<Fitted> {
      const classWeight = classWeightFor(study, split, candidate.estimator);
      const estimator = classWeight
        ? candidate.estimator.with({ classWeight })
        : candidate.estimator;
      const model = yield* estimator.fitSteps(train, pick(study.y, split.train), {
        sampleWeight: study.sampleWeight && pick(study.sampleWeight, split.train),
        signal: watch.signal,
        timeLimitMs: watch.timeLimitMs(),
        onProgress: ({ fraction }) => report(fraction),
      });
      const state = stateOf(model, 'model');
      const answers = answerSheet(study, split, {
        multiclass: state.multiclass,
        calibrations: model.calibrated
          ? state.machines.map((each) => each.calibration!)
          : undefined,
      });
      yield* evaluator(state, threads)(toQueries(state, test), answers.add);
      return { answers, status: model.report.status! };
    });
  });
}

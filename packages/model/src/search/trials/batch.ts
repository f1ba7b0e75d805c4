import type { Steps } from '@svm/kernels/runtime';
import type { Status } from '@svm/qp';
import type { Answers } from '../scoring.js';
import type { Study } from '../study.js';
import type { Watch } from '../watch.js';
import type { Candidate } from './candidate.js';
import type { Split } from './split.js';

/** What one candidate made of one fold. */
export interface Fitted {
  readonly answers: Answers;
  readonly status: Status;
}

/** Candidates to be fitted on every split, and where their results go. */
export interface Batch {
  readonly study: Study;
  readonly watch: Watch;
  /** False once the rest of the work is not wanted. */
  isOpen(): boolean;
  /** Runs one fit and records how it went. `work` reports the share of it that is done. */
  attempt(
    candidate: Candidate,
    split: Split,
    work: (report: (share: number) => void) => Steps<Fitted>,
  ): Steps;
}

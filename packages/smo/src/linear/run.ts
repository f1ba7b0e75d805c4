import type { Steps } from '@svm/kernels/runtime';
import type { Monitor, Status } from '@svm/qp';
import { Certificate } from './certificate.js';
import type { Dual } from './dual.js';

/** One solve: its point, the best point so far, and whether it is over. */
export class Run {
  readonly certificate: Certificate;
  /** Set when the solve is over. */
  status?: Status;
  iterations = 0;
  bestGap = Infinity;
  private readonly best: Float64Array;

  /** `goal` is the relative duality gap at which to stop. */
  constructor(
    readonly dual: Dual,
    readonly goal: number,
    private readonly watch: Monitor,
  ) {
    this.certificate = new Certificate(dual);
    this.best = dual.zeros(dual.size);
  }

  /** Counts an iteration, and says whether time is up. */
  step(): boolean {
    const { value, gap } = this.certificate;
    const iterations = ++this.iterations;
    this.watch.report(() => ({ iterations, objective: -value, gap }));
    return this.expired();
  }

  expired(): boolean {
    if (this.watch.expired()) this.status ??= 'time-limit';
    return this.status === 'time-limit';
  }

  /** Measures the point, and ends the solve if that settles it. */
  *check(): Steps {
    const { certificate } = this;
    yield* certificate.update();
    if (certificate.gap <= this.goal) this.status = 'optimal';
    else if (certificate.inseparable) this.status = 'unbounded';
    if (certificate.gap <= this.bestGap) {
      this.bestGap = certificate.gap;
      this.best.set(this.dual.beta);
    }
  }

  /** Returns to the best point. Gaps near 1 do not rank points, so then the last one stays. */
  *finish(): Steps {
    if (this.certificate.gap === this.bestGap || this.bestGap > 0.9) return;
    this.dual.beta.set(this.best);
    yield* this.certificate.update();
  }
}

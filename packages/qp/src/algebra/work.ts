/** A computation that yields between short stretches, so that it can be paused or dropped. */
export type Work<Result> = Generator<undefined, Result, undefined>;

/** What a worker sends back: any number of progress reports, then a value or an error. */
export type Reply<Value> = { progress: Progress } | { value: Value } | { error: string };

export interface Progress {
  readonly stage: string;
  readonly fraction: number;
}

export type Report = (progress: Progress) => void;

/** Makes this worker answer `{ name, input }` messages with the job of that name. */
export function serve(jobs: Record<string, (input: never, report: Report) => unknown>): void {
  const reply = (message: Reply<unknown>): void => postMessage(message);
  onmessage = async ({ data }: MessageEvent<{ name: string; input: never }>) => {
    try {
      reply({ value: await jobs[data.name](data.input, (progress) => reply({ progress })) });
    } catch (error) {
      reply({ error: error instanceof Error ? error.message : String(error) });
    }
  };
}

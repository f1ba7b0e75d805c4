import type { Reply } from './serve.js';

export interface Request<Value> {
  readonly name: string;
  readonly input: unknown;
  /** Past this the worker is ended, and the reply is `error`. Default: no limit. */
  readonly limit?: { readonly ms: number; readonly error: string };
  readonly onReply: (reply: Reply<Value>) => void;
}

/** How long a newer request waits for an older one, before a new worker is the quicker way. */
const PATIENCE_MS = 400;

/** A worker that runs one request at a time, and skips all but the newest of those waiting. */
export class Channel<Value> {
  private worker?: Worker;
  private running?: Request<Value>;
  private waiting?: Request<Value>;
  private timers: ReturnType<typeof setTimeout>[] = [];

  constructor(private readonly spawn: () => Worker) {}

  send(request: Request<Value>): void {
    if (!this.running) return this.start(request);
    if (!this.waiting) {
      this.after(PATIENCE_MS, () => {
        const next = this.waiting!;
        this.close();
        this.start(next);
      });
    }
    this.waiting = request;
  }

  /** Drops every request, and stops the worker if it is at work. */
  cancel(): void {
    if (this.running) this.close();
  }

  /** Ends the worker. The next request starts another. */
  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.reset();
  }

  private reset(): void {
    this.timers.splice(0).forEach(clearTimeout);
    this.running = this.waiting = undefined;
  }

  private after(ms: number, action: () => void): void {
    this.timers.push(setTimeout(action, ms));
  }

  private start(request: Request<Value>): void {
    const { name, input, limit } = (this.running = request);
    const worker = (this.worker ??= this.spawn());
    worker.onmessage = ({ data }: MessageEvent<Reply<Value>>) => {
      if (worker !== this.worker) return;
      if ('progress' in data) request.onReply(data);
      else this.finish(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message || 'The worker could not start. Reload the page to try again.');
    };
    worker.postMessage({ name, input });
    if (limit) this.after(limit.ms, () => this.fail(limit.error));
  }

  private fail(error: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish({ error });
  }

  private finish(reply: Reply<Value>): void {
    const { running, waiting } = this;
    this.reset();
    if (waiting) this.start(waiting);
    running?.onReply(reply);
  }
}

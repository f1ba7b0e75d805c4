import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Channel, type Request } from './channel.js';
import type { jobs as planeJobs } from './plane.worker.js';
import type { Progress } from './serve.js';
import type { jobs as tableJobs } from './table.worker.js';

type Jobs = typeof planeJobs & typeof tableJobs;
type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
type Output<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

export interface Job<Value> {
  /** While `busy`, the value or error is that of an earlier input. */
  readonly value?: Value;
  readonly error?: string;
  readonly busy: boolean;
  readonly progress?: Progress;
}

interface JobOptions {
  readonly limit?: Request<unknown>['limit'];
  /** Starts only once the input has been still for this long. */
  readonly delayMs?: number;
  /**
   * A reply to an outdated input is dropped, unless the scene is the same. That lets a drag show
   * each position's answer while the next is being worked on.
   */
  readonly scene?: string;
}

const spawnPlane = (): Worker =>
  new Worker(new URL('./plane.worker.ts', import.meta.url), { type: 'module' });
const spawnTable = (): Worker =>
  new Worker(new URL('./table.worker.ts', import.meta.url), { type: 'module' });

/** Runs a job in a worker whenever `input` is a new object. No input stops it. */
export function useJob<Name extends keyof Jobs>(
  name: Name,
  input: Input<Name> | undefined,
  { limit, delayMs, scene }: JobOptions = {},
): Job<Output<Name>> {
  const channel = useMemo(
    () => new Channel<Output<Name>>(name.endsWith('File') ? spawnTable : spawnPlane),
    [name],
  );
  const [state, setState] = useState<Omit<Job<Output<Name>>, 'busy'> & { answered?: unknown }>({});
  const latest = useRef({ input, scene });
  latest.current = { input, scene };

  useLayoutEffect(() => () => channel.close(), [channel]);
  useLayoutEffect(() => {
    if (input === undefined) {
      channel.cancel();
      return setState({});
    }
    const send = (): void =>
      channel.send({
        name,
        input,
        limit,
        onReply(reply) {
          const now = latest.current;
          if (now.input !== input && (!now.input || !scene || now.scene !== scene)) return;
          setState((old) => ({ ...('progress' in reply ? old : { answered: input }), ...reply }));
        },
      });
    if (!delayMs) return send();
    channel.cancel();
    const timer = setTimeout(send, delayMs);
    return () => clearTimeout(timer);
  }, [channel, input]);

  return input === undefined ? { busy: false } : { ...state, busy: state.answered !== input };
}

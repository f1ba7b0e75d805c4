import source from '../embedded/pool.generated.js';
import { LETTERS, NEWS, nodeThreads, SLEEPERS } from './board.js';
import type { Board, Mail } from './board.js';

interface Helper {
  postMessage(mail: Mail): void;
}

/** Workers that serve every board posted to them. Nobody waits for one to start. */
interface Pool {
  readonly signals: Int32Array;
  readonly helpers: Helper[];
  readonly boards: Set<Board>;
}

/** Past this, one scheduling thread cannot keep more workers fed. */
const MOST_DEFAULT_THREADS = 16;

let pool: Pool | undefined;
let forbidden = false;
let cores: number | undefined;
let scriptUrl: string | undefined;

/** The threads to use: `requested` (default: every core, up to 16), or 1 where memory cannot be shared. */
export function threadCount(requested?: number): number {
  if (forbidden || !(nodeThreads() || globalThis.crossOriginIsolated)) return 1;
  cores ??=
    globalThis.process?.getBuiltinModule?.('node:os').availableParallelism() ??
    navigator.hardwareConcurrency;
  return requested ?? Math.min(cores, MOST_DEFAULT_THREADS);
}

function spawn(): Helper {
  const node = nodeThreads();
  const giveUp = (): void => void (forbidden = true);
  if (node) {
    const worker = new node.Worker(source, { eval: true, execArgv: [] }).on('error', giveUp);
    worker.unref();
    return worker;
  }
  scriptUrl ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  return Object.assign(new Worker(scriptUrl), { onerror: giveUp });
}

function wake({ signals }: Pool): void {
  Atomics.add(signals, NEWS, 1);
  if (Atomics.load(signals, SLEEPERS) > 0) Atomics.notify(signals, NEWS);
}

function broadcast(to: Pool, mail: Mail): void {
  Atomics.add(to.signals, LETTERS, 1);
  for (const helper of to.helpers) helper.postMessage(mail);
  wake(to);
}

/** Starts workers until there are `count`, without waiting for them. */
export function hire(count: number): void {
  if (count < 1 || forbidden) return;
  pool ??= { signals: new Int32Array(new SharedArrayBuffer(12)), helpers: [], boards: new Set() };
  try {
    while (pool.helpers.length < count) {
      const helper = spawn();
      helper.postMessage({ signals: pool.signals, rank: pool.helpers.length });
      for (const board of pool.boards) helper.postMessage(board);
      pool.helpers.push(helper);
    }
  } catch {
    // A content security policy or a permission model forbids workers; the caller does the work.
    forbidden = true;
  }
}

/** True once workers have been started. */
export function staffed(): boolean {
  return pool !== undefined && !forbidden;
}

/** Tells the workers that `board` has a new job. */
export function announce(board: Board): void {
  if (!pool) return;
  if (!pool.boards.has(board)) {
    pool.boards.add(board);
    broadcast(pool, board);
  }
  wake(pool);
}

/**
 * Lets the workers go if they hold `memory`, each after its current task. An idle worker never
 * collects garbage, so only its exit releases a memory.
 */
export function dismiss(memory: WebAssembly.Memory): void {
  if (!pool || ![...pool.boards].some((board) => board.memory === memory)) return;
  broadcast(pool, null);
  pool = undefined;
}

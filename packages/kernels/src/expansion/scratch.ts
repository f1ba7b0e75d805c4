// One workspace, apart from training's, holds the packed support vectors of recently used models.
import { threadCount } from '../runtime/pool.js';
import { later, Workspace } from '../runtime/workspace.js';
import { program } from '../tiles/loops.js';

interface Scratch {
  readonly workspace: Workspace;
  readonly models: WeakMap<object, unknown>;
  /** What it held when its first model was packed, so that one large model is not packed every call. */
  firstBytes?: number;
}

const SPARE_BYTES = 2 ** 27;
const IDLE_MS = 5000;

let scratch: Scratch | undefined;
let users = 0;
let usedLately = false;
let watched = false;

/** The scratch area, or nothing where there is no WebAssembly. Pair a success with `leaveScratch`. */
export function enterScratch(threads: number | undefined): Scratch | undefined {
  if (!scratch) {
    const workspace = Workspace.acquire(program);
    if (!workspace.simd) return undefined;
    scratch = { workspace, models: new WeakMap() };
  }
  scratch.workspace.threads = threadCount(threads);
  users++;
  return scratch;
}

export function leaveScratch(): void {
  const { used } = scratch!.workspace;
  scratch!.firstBytes ??= used;
  usedLately = true;
  if (--users === 0 && used > 3 * scratch!.firstBytes + SPARE_BYTES) empty();
  if (!watched) watch();
}

function empty(): void {
  scratch?.workspace.release();
  scratch = undefined;
}

function watch(): void {
  watched = users > 0 || usedLately;
  usedLately = false;
  if (watched) later(IDLE_MS / 2, watch);
  else empty();
}

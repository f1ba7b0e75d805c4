import type { Loop } from './board.js';
import { Heap } from './heap.js';
import { Instance } from './instance.js';
import { dismiss, hire, staffed, threadCount } from './pool.js';
import { lanes } from './steps.js';
import type { Steps } from './steps.js';

/** The bytes of a WebAssembly module that imports `env.memory`, shared, and keeps no data in it. */
export type Program = readonly number[];

/** The constructor of a typed array. */
export interface ArrayType<Values> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Values;
  new (buffer: ArrayBufferLike, offset: number, length: number): Values;
}

/** Which code did the arithmetic. */
export interface Path {
  /** False when plain JavaScript did. */
  readonly simd: boolean;
  /** 1 when no worker took part. */
  readonly threads: number;
}

/** Less than this is quicker done than handed over, unless other lanes have work for this thread. */
const SHARE_NS = 15e3;
/** Workers are started once this much work has been asked for without a pause. */
const HIRE_NS = 40e6;
const IDLE_MS = 2000;

const modules = new WeakMap<Program, WebAssembly.Module | null>();
const idle: Workspace[] = [];
let workAsked = 0;

/** The name of a generic loop's float32 or float64 build, as `values` calls for. */
export function loopFor(name: string, values: { readonly BYTES_PER_ELEMENT: number }): string {
  return `${name}_f${8 * values.BYTES_PER_ELEMENT}`;
}

/** Arguments for a loop: each array becomes its address, and numbers stay. */
export function addressesOf(arrays: readonly (number | ArrayBufferView)[]): number[] {
  return arrays.map((array) => (typeof array === 'number' ? array : array.byteOffset));
}

/** Gives null where WebAssembly, its SIMD or its threads are missing or forbidden. */
function compile(program: Program): WebAssembly.Module | null {
  if (!modules.has(program)) {
    try {
      modules.set(program, new WebAssembly.Module(new Uint8Array(program)));
    } catch {
      modules.set(program, null);
    }
  }
  return modules.get(program)!;
}

/** Typed arrays that SIMD loops and workers can reach by `byteOffset`, and the means to run the loops. */
export class Workspace {
  /** False when there is no WebAssembly: arrays are then ordinary ones, and `run` must not be called. */
  readonly simd: boolean;
  threads = 1;
  private readonly instances = new Map<Program, Instance>();
  private releasedAt = 0;
  private watched = false;

  private constructor(private readonly heap?: Heap) {
    this.simd = heap !== undefined;
  }

  /** Takes a workspace, a SIMD one if `program` is given and runs here. Call `release` when done. */
  static acquire(program: Program | undefined, threads?: number): Workspace {
    if (!program || !compile(program)) return new Workspace();
    let workspace = idle.pop();
    try {
      workspace ??= new Workspace(new Heap());
    } catch {
      return new Workspace();
    }
    workspace.threads = threadCount(threads);
    for (const instance of workspace.instances.values()) instance.helped = false;
    return workspace;
  }

  /** The bytes allocated now. */
  get used(): number {
    return this.heap?.used ?? 0;
  }

  /** The most bytes that it can hold. */
  get limit(): number {
    return this.heap?.limit ?? 2 ** 32;
  }

  get path(): Path {
    const helped = [...this.instances.values()].some((instance) => instance.helped);
    return { simd: this.simd, threads: helped ? this.threads : 1 };
  }

  /** An array aligned to 64 bytes, with arbitrary contents. Its pages cost memory once touched. */
  alloc<Values>(Type: ArrayType<Values>, length: number): Values {
    if (!this.heap) return new Type(length);
    const address = this.heap.allocate(length * Type.BYTES_PER_ELEMENT);
    return new Type(this.heap.buffer, address, length);
  }

  /** An allocated copy of `values`. */
  copy<Values extends { set(values: ArrayLike<number>): void }>(
    Type: ArrayType<Values>,
    values: ArrayLike<number>,
  ): Values {
    const array = this.alloc(Type, values.length);
    array.set(values);
    return array;
  }

  free(...arrays: (ArrayBufferView | undefined)[]): void {
    for (const array of arrays) if (array) this.heap?.free(array.byteOffset);
  }

  /** A program's exports, for short calls on this thread. */
  loops(program: Program): Record<string, Loop> {
    return this.instance(program).loops;
  }

  /**
   * Calls `name(task, ...args)` for each task below `tasks`, on any threads and in any order. There
   * may be 32,767 tasks of a few milliseconds each, and 28 arguments. `costNs` estimates the whole.
   */
  run(program: Program, name: string, tasks: number, args: number[], costNs: number): Steps {
    const shareable =
      this.threads > 1 && (lanes() > 1 ? costNs > SHARE_NS / 3 : costNs > SHARE_NS && tasks > 1);
    if (shareable) this.expect(costNs);
    const helpers = shareable && staffed() ? this.threads - 1 : 0;
    return this.instance(program).run(name, tasks, args, helpers);
  }

  /** Says that about this much work is coming, so that workers can start in time for it. */
  expect(costNs: number): void {
    if ((workAsked += costNs) > HIRE_NS) hire(this.threads - 1);
  }

  /** Frees every array. The memory serves the next job, or is let go after two idle seconds. */
  release(): void {
    if (!this.heap) return;
    this.heap.clear();
    if ([...this.instances.values()].some((instance) => instance.broken)) {
      return dismiss(this.heap.memory);
    }
    idle.push(this);
    this.releasedAt = performance.now();
    if (!this.watched) this.watch(this.heap);
  }

  private watch(heap: Heap): void {
    this.watched = true;
    later(IDLE_MS, () => {
      this.watched = false;
      if (!idle.includes(this)) return;
      if (performance.now() - this.releasedAt < IDLE_MS / 2) return this.watch(heap);
      idle.splice(idle.indexOf(this), 1);
      dismiss(heap.memory);
      workAsked = 0;
    });
  }

  private instance(program: Program): Instance {
    let instance = this.instances.get(program);
    if (!instance) {
      instance = new Instance(compile(program)!, this.heap!.memory);
      this.instances.set(program, instance);
    }
    return instance;
  }
}

/** A timer that does not keep the process alive. */
export function later(ms: number, action: () => void): void {
  (setTimeout(action, ms) as { unref?(): void }).unref?.();
}

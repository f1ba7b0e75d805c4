const PAGE = 65536;
const ALIGNMENT = 64;
/** The largest memories to ask for, in pages. iOS refuses a shared memory with a large maximum. */
const MAXIMA = [65535, 16384, 4096];

/** A first-fit allocator over a shared WebAssembly memory, whose views survive its growth. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  /** The most bytes that it can hold. */
  readonly limit: number;
  buffer: ArrayBufferLike;
  /** The bytes allocated now. */
  used = 0;
  private readonly sizes = new Map<number, number>();
  /** Free ranges in address order; the last one runs to the limit. */
  private gaps: { start: number; end: number }[] = [];

  constructor() {
    for (let attempt = 0; ; attempt++) {
      try {
        this.memory = new WebAssembly.Memory({
          initial: 16,
          maximum: MAXIMA[attempt],
          shared: true,
        });
        this.limit = MAXIMA[attempt] * PAGE;
        break;
      } catch (error) {
        if (attempt === MAXIMA.length - 1) throw error;
      }
    }
    this.buffer = this.memory.buffer;
    this.clear();
  }

  /** Frees everything. Address 0 is never given out, so that it can mean "none". */
  clear(): void {
    this.gaps = [{ start: ALIGNMENT, end: this.limit }];
    this.sizes.clear();
    this.used = 0;
  }

  allocate(bytes: number): number {
    const size = Math.max(1, Math.ceil(bytes / ALIGNMENT)) * ALIGNMENT;
    const at = this.gaps.findIndex(({ start, end }) => end - start >= size);
    if (at < 0) throw tooLarge(this.used + size, this.limit);
    const gap = this.gaps[at];
    const { start } = gap;
    const current = this.buffer.byteLength;
    if (start + size > current) {
      // Growing interrupts every worker, and pages cost nothing until touched: so grow ahead.
      const wanted = Math.min(this.limit, start + size + Math.min(current, 2 ** 26));
      this.memory.grow(Math.ceil((wanted - current) / PAGE));
      this.buffer = this.memory.buffer;
    }
    gap.start += size;
    if (gap.start === gap.end) this.gaps.splice(at, 1);
    this.sizes.set(start, size);
    this.used += size;
    return start;
  }

  free(start: number): void {
    const size = this.sizes.get(start);
    if (size === undefined) return;
    this.sizes.delete(start);
    this.used -= size;
    const { gaps } = this;
    let at = 0;
    while (at < gaps.length && gaps[at].start < start) at++;
    const gap = { start, end: start + size };
    if (gaps[at]?.start === gap.end) gap.end = gaps.splice(at, 1)[0].end;
    if (at > 0 && gaps[at - 1].end === start) gaps[at - 1].end = gap.end;
    else gaps.splice(at, 0, gap);
  }
}

/** The refusal of a job that cannot fit the address space. */
export function tooLarge(bytes: number, limit: number): RangeError {
  const [needed, most] = [bytes, limit].map((size) => Math.ceil(size / 2 ** 20));
  return new RangeError(
    `the data needs ${needed} MB of working memory, and the limit is ${most} MB; use fewer rows or columns`,
  );
}

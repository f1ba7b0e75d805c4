import threads from 'node:worker_threads';
import { expect, test, vi } from 'vitest';
import { dense, gram, range, rbf } from '../index.js';
import { Heap } from './heap.js';
import { drain, interleave, lanes, packedOffsets } from './index.js';

test('the heap joins freed neighbours, and refuses what cannot fit with both sizes', () => {
  const heap = new Heap();
  const [a, b, c] = [100, 200, 300].map((bytes) => heap.allocate(bytes));
  [b, a].forEach((address) => heap.free(address));
  expect(heap.allocate(c - a)).toBe(a);
  expect(() => heap.allocate(2 ** 33)).toThrow(/needs 8193 MB.*limit is 4096 MB/);
});

test('interleaved work keeps its order, and is closed when a piece throws', () => {
  const closed = [];
  function* piece(index, failing) {
    try {
      for (let turn = 0; turn < 5 - index; turn++) yield;
      if (index === failing) throw new Error('failed');
      return [index, lanes()];
    } finally {
      closed.push(index);
    }
  }
  expect(drain(interleave(3, 2, (index) => piece(index)))).toEqual([0, 1, 2].map((i) => [i, 2]));
  closed.length = 0;
  expect(() => drain(interleave(2, 2, (index) => piece(index, 1)))).toThrow('failed');
  expect([closed, lanes()]).toEqual([[1, 0], 1]);
});

test('a worker that dies in a task gives an error, and later work succeeds', () => {
  const { Worker } = threads;
  const dying = `WebAssembly.Instance = class {
    exports = Object.fromEntries(Array.from({ length: 99 }, (_, i) => [i, () => process.exit()]));
  };`;
  const spawn = vi.spyOn(threads, 'Worker').mockImplementation(function (source, options) {
    return new Worker(dying + source, options);
  });
  const X = dense(
    new Float32Array(2000 * 100).map((_, at) => Math.sin(at)),
    2000,
    100,
  );
  function fillBlocks(count) {
    const lease = gram(rbf(), X, { threads: 2 }).lease();
    try {
      const tiles = drain(lease.tiles('float32'));
      const columns = drain(tiles.columns(range(2000)));
      const out = lease.workspace.alloc(Float32Array, 500 * columns.stride);
      for (let block = 0; block < count; block++) {
        drain(columns.fill(range(500), out, packedOffsets(500, columns.stride)));
      }
      return out[0] + tiles.offset;
    } finally {
      lease.release();
    }
  }
  expect(() => fillBlocks(2000)).toThrow(/worker thread died/);
  spawn.mockRestore();
  expect(fillBlocks(10)).toBeCloseTo(1, 5);
});

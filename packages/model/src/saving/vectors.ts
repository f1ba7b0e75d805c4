import { leaves, toMatrix } from '@svm/kernels';
import type { CustomKernel, Data, Kernel } from '@svm/kernels';
import { expect } from '../fitted/check-state.js';
import { show } from '../problem/labels.js';
import { pack, unpack } from './arrays.js';
import { count, list, record } from './fields.js';
import { jsonCopy } from './json-copy.js';

/** The first part of the kernel that has `encode` and `decode`. */
function codecOf<Item>(kernel: Kernel<Item>): CustomKernel<Item> | undefined {
  return leaves(kernel).find(
    (leaf): leaf is CustomKernel<Item> => leaf.kind === 'custom' && !!leaf.encode,
  );
}

/** A model's support vectors or weight vectors, as JSON. */
export function saveVectors<Item>(vectors: Data<Item>, kernel: Kernel<Item>): object {
  const { kind, rows } = vectors;
  if (kind === 'items') {
    const encode = codecOf(kernel)?.encode;
    const items = jsonCopy(
      encode ? vectors.items.map((item) => encode(item)) : vectors.items,
      (what) =>
        encode
          ? `encode of kernel "${kernel.name}" gave ${what}, which JSON would damage`
          : `an item holds ${what}, which JSON would damage; give kernel "${kernel.name}" encode and decode`,
    );
    return { kind, rows, encoded: encode !== undefined, items };
  }
  const { cols } = vectors;
  if (kind === 'precomputed') return { kind, rows, cols, ids: pack(vectors.ids) };
  const values = pack(vectors.values);
  if (kind === 'dense') return { kind, rows, cols, values };
  return { kind, rows, cols, values, indices: pack(vectors.indices), indptr: pack(vectors.indptr) };
}

/** Undoes `saveVectors`. */
export function loadVectors<Item>(saved: unknown, kernel: Kernel<Item>): Data<Item> {
  const fields = record(saved, 'vectors');
  const rows = count(fields.rows, 'vectors.rows');
  const vectors = fields.kind === 'items' ? loadItems(fields, kernel) : loadNumbers(fields, rows);
  expect(vectors.rows === rows, `it has ${vectors.rows} vectors, not ${rows}`);
  return vectors;
}

function loadItems<Item>(
  fields: Readonly<Record<string, unknown>>,
  kernel: Kernel<Item>,
): Data<Item> {
  const saved = JSON.parse(JSON.stringify(list(fields.items, 'vectors.items'))) as unknown[];
  const decode = codecOf(kernel)?.decode;
  if (fields.encoded && !decode) {
    throw new RangeError(
      `the model's items were saved by encode, so kernel ${show(kernel.name)} needs decode`,
    );
  }
  const items = saved.map((item, at) => {
    try {
      return fields.encoded ? decode!(item) : (item as Item);
    } catch (cause) {
      throw new RangeError(`the model is damaged: decode refused item ${at}`, { cause });
    }
  });
  return { kind: 'items', items, rows: items.length };
}

function loadNumbers(fields: Readonly<Record<string, unknown>>, rows: number): Data<never> {
  const { kind } = fields;
  const cols = count(fields.cols, 'vectors.cols');
  if (kind === 'precomputed') {
    const ids = unpack(fields.ids, 'vectors.ids', 'int32');
    return { kind, ids, rows: ids.length, cols };
  }
  const values = unpack(fields.values, 'vectors.values', 'float32', 'float64');
  if (kind === 'dense') {
    // Otherwise a few bytes could claim any number of rows.
    expect(cols > 0 || rows <= 2 ** 20, 'its vectors have no columns');
    return toMatrix({ kind, values, rows, cols }, 'vectors');
  }
  expect(kind === 'csr', `${show(kind)} is not a kind of vectors`);
  const indices = unpack(fields.indices, 'vectors.indices', 'int32');
  const indptr = unpack(fields.indptr, 'vectors.indptr', 'int32');
  return toMatrix({ kind, values, indices, indptr, rows, cols }, 'vectors');
}

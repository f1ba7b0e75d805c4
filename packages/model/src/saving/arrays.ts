import { expect } from '../fitted/check-state.js';
import { count, record, text } from './fields.js';

const ARRAYS = {
  uint8: Uint8Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};
type ArrayName = keyof typeof ARRAYS;
type Packable = InstanceType<(typeof ARRAYS)[ArrayName]>;

/** A typed array as the base64 of its little-endian bytes. */
export interface PackedArray {
  readonly type: ArrayName;
  readonly length: number;
  readonly base64: string;
}

/** A multiple of 3, so that only the last piece is padded, and few enough to pass as arguments. */
const PIECE_BYTES = 3 * 4096;

/** Packs a typed array exactly. */
export function pack(array: Uint8Array | Int32Array | Float32Array | Float64Array): PackedArray {
  const type = array[Symbol.toStringTag].replace('Array', '').toLowerCase() as ArrayName;
  const bytes = new Uint8Array(array.buffer as ArrayBuffer, array.byteOffset, array.byteLength);
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const piece = bytes.subarray(at, at + PIECE_BYTES) as unknown as number[];
    pieces.push(btoa(String.fromCharCode.apply(null, piece)));
  }
  return { type, length: array.length, base64: pieces.join('') };
}

/** Undoes `pack`. Only the bytes that are really there decide what is allocated. */
export function unpack<Name extends ArrayName>(
  saved: unknown,
  name: string,
  ...types: Name[]
): InstanceType<(typeof ARRAYS)[Name]> {
  const { type, length, base64 } = record(saved, name);
  expect(types.includes(type as Name), `${name} is not an array of ${types.join(' or ')}`);
  let bytes: string;
  try {
    bytes = atob(text(base64, name));
  } catch {
    expect(false, `${name} is not base64`);
  }
  const Type = ARRAYS[type as Name];
  const found = bytes.length / Type.BYTES_PER_ELEMENT;
  expect(
    found === count(length, `${name}.length`),
    `${name} has ${found} entries, not ${length as number}`,
  );
  const array: Packable = new Type(found);
  const view = new Uint8Array(array.buffer);
  for (let at = 0; at < view.length; at++) view[at] = bytes.charCodeAt(at);
  return array as InstanceType<(typeof ARRAYS)[Name]>;
}

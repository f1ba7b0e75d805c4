/** A file's contents, as bytes or as text. */
export type FileContents = Uint8Array | ArrayBuffer | string;

/** The largest file that is read, after decompression: about the longest string an engine holds. */
export const MAX_FILE_BYTES = 500_000_000;

/** Throws a `RangeError` when a file of this size is past `MAX_FILE_BYTES`. */
export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) {
    throw new RangeError(`The data is larger than the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
  }
}

/** Whether the bytes start as a gzip file does. */
export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function asBytes(contents: FileContents): Uint8Array {
  if (typeof contents === 'string') return new TextEncoder().encode(contents);
  if (ArrayBuffer.isView(contents)) {
    return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  }
  if (Object.prototype.toString.call(contents) === '[object ArrayBuffer]') {
    return new Uint8Array(contents);
  }
  throw new TypeError("Expected a file's contents: a Uint8Array, an ArrayBuffer or a string.");
}

/** The bytes of an uncompressed file of a size that can be read. */
export function plainBytes(contents: FileContents): Uint8Array {
  const bytes = asBytes(contents);
  if (isGzip(bytes)) throw new RangeError('The data is gzipped: pass it through decompress first.');
  checkFileSize(bytes.length);
  return bytes;
}

/** Unpacks gzipped contents, and returns any others as they are. */
export async function decompress(contents: FileContents): Promise<Uint8Array> {
  const bytes = asBytes(contents);
  if (!isGzip(bytes)) return bytes;
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      checkFileSize((size += chunk.length));
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  try {
    const plain = stream.pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit);
    return new Uint8Array(await new Response(plain).arrayBuffer());
  } catch (cause) {
    checkFileSize(size);
    throw new RangeError('The gzip data is damaged or cut short.', { cause });
  }
}

/** Some of the user's text, short and harmless enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

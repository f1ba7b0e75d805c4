/** A deep copy of a value that JSON keeps whole. Otherwise throws `complaint` about the part that it would not. */
export function jsonCopy<Value>(value: Value, complaint: (what: string) => string): Value {
  const path = new Set<unknown>();
  function refuse(what: string): never {
    throw new TypeError(`cannot save the model: ${complaint(what)}`);
  }
  function copy(part: unknown): unknown {
    if (part === null || typeof part === 'string' || typeof part === 'boolean') return part;
    if (typeof part === 'number') return Number.isFinite(part) ? part : refuse(String(part));
    if (typeof part !== 'object') refuse(part === undefined ? 'undefined' : `a ${typeof part}`);
    if (path.has(part)) refuse('a cycle');
    // By the length of the prototype chain, because another realm has its own Object.
    const prototype = Object.getPrototypeOf(part) as object | null;
    const plain = Array.isArray(part) || !prototype || !Object.getPrototypeOf(prototype);
    if (!plain) refuse(`a ${part.constructor.name}`);
    path.add(part);
    const copied = Array.isArray(part)
      ? Array.from(part, copy)
      : Object.fromEntries(Object.entries(part).map(([key, entry]) => [key, copy(entry)]));
    path.delete(part);
    return copied;
  }
  return copy(value) as Value;
}

/** Validates `size` numbers, each finite or equal to `infinity`. A `Float64Array` is not copied. */
export function checkVector(
  name: string,
  values: ArrayLike<number>,
  size: number,
  infinity: number,
): Float64Array {
  if (typeof values !== 'object' || typeof values?.length !== 'number') {
    throw new TypeError(`${name} must be an array of ${size} numbers.`);
  }
  if (values.length !== size) {
    throw new RangeError(`${name} has ${values.length} entries, but Q has ${size} rows.`);
  }
  for (let i = 0; i < size; i++) {
    const value = values[i];
    if (Number.isFinite(value) || value === infinity) continue;
    if (typeof value !== 'number') {
      throw new TypeError(`${name}[${i}] must be a number, but its type is ${typeof value}.`);
    }
    const allowed = Number.isNaN(infinity) ? 'finite' : `finite or ${infinity}`;
    throw new RangeError(`${name}[${i}] must be ${allowed}, but it is ${value}.`);
  }
  return values instanceof Float64Array ? values : new Float64Array(values);
}

/** Validates `size` finite numbers. A `Float64Array` is not copied. */
export function checkFinite(name: string, values: ArrayLike<number>, size: number): Float64Array {
  return checkVector(name, values, size, NaN);
}

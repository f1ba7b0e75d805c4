/** aᵀb over the first `length` entries (default: all). */
export function dot(a: Float64Array, b: Float64Array, length = a.length): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += a[i] * b[i];
  return sum;
}

/** target += factor · source. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  if (factor === 0) return;
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

/** factor · source. */
export function scaled(factor: number, source: Float64Array): Float64Array {
  const result = new Float64Array(source.length);
  addScaled(result, factor, source);
  return result;
}

/** The sum of the entries. */
export function sumOf(values: Float64Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** a + factor · b. */
export function plus(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  const result = a.slice();
  addScaled(result, factor, b);
  return result;
}

/** Σ weightsₖ · vectorsₖ. */
export function combine(
  vectors: readonly Float64Array[],
  weights: ArrayLike<number>,
  size: number,
): Float64Array {
  const result = new Float64Array(size);
  for (let k = 0; k < vectors.length; k++) addScaled(result, weights[k], vectors[k]);
  return result;
}

/** The largest absolute value. */
export function maxAbs(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]));
  return largest;
}

/** The nearest value within the bounds. */
export function clamp(value: number, lower: number, upper: number): number {
  return value <= lower ? lower : value >= upper ? upper : value;
}

/** Sets to zero the entries within `share` of the largest, which are only rounding. */
export function dropRounding(values: Float64Array, share: number): void {
  const negligible = share * maxAbs(values);
  for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) <= negligible) values[i] = 0;
}

/**
 * The smallest eigenvalue of a symmetric matrix with entries in [−1, 1], given by its lower
 * triangle, which is overwritten. It reduces to tridiagonal form and bisects.
 */
export function smallestEigenvalue(matrix: Float64Array, size: number): number {
  const offSquared = tridiagonalize(matrix, size);
  // By Sylvester's law, every eigenvalue exceeds the shift exactly when every pivot is positive.
  function allAbove(shift: number): boolean {
    for (let i = 0, pivot = 1; i < size; i++) {
      pivot = matrix[i * size + i] - shift - offSquared[i] / pivot;
      if (!(pivot > 0)) return false;
    }
    return true;
  }
  let [low, high] = [-size - 1, size + 1];
  for (let halving = 0; halving < 80; halving++) {
    const middle = (low + high) / 2;
    if (allAbove(middle)) low = middle;
    else high = middle;
  }
  return high;
}

/** Householder reflections from the last row up. Gives the squares of the entries below the diagonal. */
function tridiagonalize(matrix: Float64Array, size: number): Float64Array {
  const offSquared = new Float64Array(size);
  const image = new Float64Array(size);
  for (let last = size - 1; last > 0; last--) {
    const mirror = matrix.slice(last * size, last * size + last);
    offSquared[last] = mirror.reduce((sum, entry) => sum + entry * entry, 0);
    if (offSquared[last] < 1e-200) continue;
    const length = Math.sqrt(offSquared[last]) * (mirror[last - 1] < 0 ? -1 : 1);
    mirror[last - 1] += length;
    const half = length * mirror[last - 1];

    image.fill(0);
    for (let i = 0; i < last; i++) {
      let sum = matrix[i * size + i] * mirror[i];
      for (let j = 0; j < i; j++) {
        sum += matrix[i * size + j] * mirror[j];
        image[j] += matrix[i * size + j] * mirror[i];
      }
      image[i] += sum;
    }
    const along = mirror.reduce((sum, entry, i) => sum + entry * image[i], 0) / (2 * half);
    for (let i = 0; i < last; i++) image[i] = (image[i] - along * mirror[i]) / half;
    for (let i = 0; i < last; i++) {
      for (let j = 0; j <= i; j++)
        matrix[i * size + j] -= mirror[i] * image[j] + image[i] * mirror[j];
    }
  }
  return offSquared;
}

// Seeded data sets, shaped like the kinds that SVMs are used on.
import { csr, dense, range, selectRows, type Matrix } from '@svm/kernels';
import { randomLcg, randomNormal } from 'd3-random';
import type { Split } from '../job.js';

export type Generator = (rows: number) => { X: Matrix; y: number[] };

function seeded(): { uniform: () => number; normal: () => number } {
  const uniform = randomLcg(1);
  return { uniform, normal: randomNormal.source(uniform)() };
}

/** Rows of about unit length. Each class is eight clouds, and `noise` makes the clouds overlap. */
export function clouds(cols: number, classes: number, noise: number): Generator {
  return (rows) => {
    const { uniform, normal } = seeded();
    const centres = Array.from({ length: 8 * classes }, () => Array.from({ length: cols }, normal));
    const length = Math.sqrt(cols * (1 + noise ** 2));
    const values = new Float32Array(rows * cols);
    const y = Array.from({ length: rows }, (_, row) => {
      const cloud = Math.floor(uniform() * centres.length);
      values.set(
        centres[cloud].map((centre) => (centre + noise * normal()) / length),
        row * cols,
      );
      return cloud % classes;
    });
    return { X: dense(values, rows, cols), y };
  };
}

/** Sparse rows of unit length, with a few common words and many rare ones. Words set the class. */
export function documents(vocabulary: number, words: number): Generator {
  return (rows) => {
    const { uniform, normal } = seeded();
    const leanings = Array.from({ length: vocabulary }, normal);
    const values = new Float32Array(rows * words);
    const indices = new Int32Array(rows * words);
    const indptr = new Int32Array(rows + 1);
    const drawn = new Int32Array(words);
    const spread = Math.log(vocabulary);
    let end = 0;
    const y = Array.from({ length: rows }, (_, row) => {
      for (let at = 0; at < words; at++) drawn[at] = Math.exp(spread * uniform()) - 1;
      drawn.sort();
      let leaning = 0;
      for (let at = 0; at < words; at++) {
        if (at === 0 || drawn[at] > drawn[at - 1])
          leaning += leanings[(indices[end++] = drawn[at])];
      }
      const value = 1 / Math.sqrt(end - indptr[row]);
      values.fill(value, indptr[row], (indptr[row + 1] = end));
      return value * leaning + 0.2 * normal() > 0 ? 1 : 0;
    });
    const stored = { values: values.subarray(0, end), indices: indices.subarray(0, end) };
    return { X: csr({ ...stored, indptr, cols: vocabulary }), y };
  };
}

/** Friedman's first regression problem on ten columns, scaled to about unit spread. */
export const friedman: Generator = (rows) => {
  const { uniform, normal } = seeded();
  const values = Float32Array.from({ length: rows * 10 }, uniform);
  const y = Array.from({ length: rows }, (_, row) => {
    const [a, b, c, d, e] = values.subarray(row * 10, row * 10 + 5);
    return 2 * Math.sin(Math.PI * a * b) + 4 * (c - 0.5) ** 2 + 2 * d + e + 0.2 * normal();
  });
  return { X: dense(values, rows, 10), y };
};

/** Generates `rows` training rows, and a quarter as many to test on. */
export function generate(generator: Generator, rows: number): Split {
  const { X, y } = generator(Math.ceil(rows * 1.25));
  const all = range(X.rows);
  return {
    X: selectRows(X, all.slice(0, rows)),
    y: y.slice(0, rows),
    test: selectRows(X, all.slice(rows)),
    truth: y.slice(rows),
  };
}

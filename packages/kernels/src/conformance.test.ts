import { describe, expect, test } from 'vitest';
import * as k from './index.js';
import { drain, packedOffsets } from './runtime/index.js';
import { chunked } from './tiles/chunked.js';

function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function table(rows, cols, cell, seed = 1) {
  const next = random(seed);
  return Array.from({ length: rows }, () => Array.from({ length: cols }, (_, j) => cell(next, j)));
}

// One layout for each kind of tiles.
const layouts = {
  narrow: [5, (next) => next() * 2 - 1],
  wide: [70, (next) => next() - 0.4],
  pixels: [67, (next) => Math.floor(next() * 256) / 255],
  inkedPixels: [80, (next, j) => (j % 8 < 4 && next() < 0.8 ? Math.floor(next() * 256) / 255 : 0)],
  indicators: [40, (next) => (next() < 0.2 ? 0.5 : 0)],
  standardised: [24, (next, j) => (j < 2 ? next() : next() < 0.1 ? 1.5 : -0.1)],
  sparseWithOffset: [60, (next, j) => (j === 3 ? 2 + next() : next() < 0.08 ? next() : 0)],
  sparse: [300, (next, j) => (next() < 1 / (1 + j / 2) ? next() * 2 - 0.7 : 0)],
};
const cosine = k.defineKernel('first', (a, b) => Math.cos(a[0] - b[0]));
const kernels = {
  linear: k.linear(),
  polynomial: k.polynomial({ coef0: 1 }),
  rbf: k.rbf(),
  flatRbf: k.rbf({ gamma: 1e-4 }),
  sigmoid: k.sigmoid({ coef0: -0.5 }),
  laplacian: k.laplacian(),
  sum: k.sum(k.rbf(), k.scale(k.linear(), 0.3), k.laplacian()),
  product: k.product(k.rbf(), k.polynomial({ degree: 2 })),
  normalize: k.normalize(k.polynomial({ coef0: 2 })),
  custom: cosine,
  mixed: k.sum(cosine, k.rbf()),
};

function block(lease, tiles, rows, columnRows) {
  const columns = drain(tiles.columns(columnRows));
  const out = lease.workspace.alloc(tiles.Values, rows.length * columns.stride);
  drain(columns.fill(rows, out, packedOffsets(rows.length, columns.stride)));
  return (i, j) => out[i * columns.stride + j];
}

describe.each(Object.entries(layouts))('%s rows', (_name, [cols, cell]) => {
  const X = table(210, cols, cell);
  const queries = table(9, cols, cell, 2);
  const matrix = k.toMatrix(X);

  describe.each(Object.entries(kernels))('%s', (name, given) => {
    const gram = k.gram(given, X);
    const { evaluate } = gram.kernel;
    const size = 1 + Math.max(...gram.diagonal());

    test('is symmetric, and its operator agrees with its function', () => {
      const row = new Float64Array(X.length);
      gram.row(7, row);
      const sparse = k.gram(gram.kernel, k.toSparse(matrix));
      X.forEach((x, j) => {
        expect(row[j]).toBe(gram.value(j, 7));
        expect(row[j]).toBeCloseTo(evaluate(x, X[7]), 11);
        expect(row[j]).toBeCloseTo(sparse.value(7, j), 11);
        expect(gram.diagonal()[j]).toBe(gram.value(j, j));
      });
    });

    test('meets or fails Mercer’s condition as it should', () => {
      expect(k.checkMercer(given, X.slice(0, 40)).psd).toBe(name !== 'sigmoid');
    });

    test.each([
      ['integer', 5e-4],
      ['float32', 3e-6],
      ['float64', 1e-13],
    ])('has %s tiles that match, wherever a value lies', (precision, accuracy) => {
      const lease = gram.lease();
      const tiles = drain(lease.tiles(precision));
      expect(Boolean(tiles) || precision !== 'float64').toBe(true);
      if (tiles) {
        const [some, others] = [k.range(37, 3), k.range(45, 20).reverse()];
        const [forward, back] = [
          block(lease, tiles, some, others),
          block(lease, tiles, others, some),
        ];
        let [worst, asymmetric] = [0, 0];
        some.forEach((a, i) =>
          others.forEach((b, j) => {
            worst = Math.max(worst, Math.abs(forward(i, j) + tiles.offset - gram.value(a, b)));
            asymmetric += forward(i, j) !== back(j, i);
          }),
        );
        expect(worst).toBeLessThan(accuracy * size);
        expect(worst).toBeLessThan(100 * tiles.roundoff + 1e-15);
        expect(asymmetric).toBe(0);
      }
      lease.release();
    });

    test.each([0, 1e-3])(
      'expands to accuracy %f, in a batch or alone, dense or sparse',
      (accuracy) => {
        const all = { terms: k.range(X.length), coef: X.map((_, j) => Math.sin(j)) };
        for (const sums of [[all], [all, { terms: [4, 2], coef: [1, -2] }]]) {
          const { evaluate: sumsAt } = k.expansion(gram.kernel, matrix, sums, { accuracy });
          const expected = queries.flatMap((query) =>
            sums.map(({ terms, coef }) =>
              coef.reduce((s, c, j) => s + c * evaluate(X[terms[j]], query), 0),
            ),
          );
          const batch = k.toMatrix(queries);
          for (const rows of [batch, k.toSparse(batch), k.selectRows(batch, [0])]) {
            const values = drain(sumsAt(rows));
            expect(values.length).toBe(rows.rows * sums.length);
            values.forEach((value, at) =>
              expect(Math.abs(value - expected[at])).toBeLessThan(accuracy + 1e-10),
            );
          }
        }
      },
    );
  });

  test.each([0, 1e-3])(
    'counts a column unseen in training in a distance (accuracy %f)',
    (accuracy) => {
      const query = [...queries[0], 0, 1.5];
      const coef = X.map((_, j) => Math.cos(j));
      for (const kernel of [k.rbf({ gamma: 0.1 }), k.laplacian({ gamma: 0.1 }), k.linear()]) {
        const { evaluate } = k.expansion(kernel, matrix, [{ terms: k.range(X.length), coef }], {
          accuracy,
        });
        const expected = X.reduce(
          (s, x, j) => s + coef[j] * kernel.evaluate([...x, 0, 0], query),
          0,
        );
        const [value] = drain(evaluate(k.toSparse(k.toMatrix([query]))));
        expect(Math.abs(value - expected)).toBeLessThan(accuracy + 1e-10);
      }
    },
  );

  test('gives the same bits whether or not there is room to store the matrix', () => {
    const [stored, computed] = [100, 0.01].map((memoryMB) => {
      const lease = k.gram(k.linear(), X, { reuse: true, memoryMB }).withKernel(k.rbf()).lease();
      const value = block(lease, drain(lease.tiles('float32')), k.range(5), k.range(50, 2));
      const values = Array.from({ length: 250 }, (_, at) => value(at % 5, Math.floor(at / 5)));
      lease.release();
      return values;
    });
    expect(stored).toEqual(computed);
  });
});

test('columns packed a chunk at a time give the same bits', () => {
  const lease = k.gram(k.rbf(), table(700, ...layouts.wide)).lease();
  const tiles = drain(lease.tiles('float32'));
  const [whole, inChunks] = [tiles, chunked({ ...tiles, columnBytes: 2 ** 19 })].map((each) => {
    const value = block(lease, each, k.range(3), k.range(690, 5));
    return Array.from({ length: 3 * 690 }, (_, at) => value(at % 3, Math.floor(at / 3)));
  });
  lease.release();
  expect(inChunks).toEqual(whole);
});

test('a matrix stored by halves has the bits of one computed whole', () => {
  const X = table(600, 150, (next) => next());
  const [stored, computed] = [100, 0.01].map((memoryMB) => {
    const lease = k.gram(k.rbf(), X, { reuse: true, memoryMB }).lease();
    const value = block(lease, drain(lease.tiles('float32')), k.range(600), k.range(600));
    const values = X.map((_, i) => X.map((_, j) => value(i, j)).join());
    lease.release();
    return values;
  });
  expect(stored).toEqual(computed);
});

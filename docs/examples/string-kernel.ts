// Classifies DNA by the four-letter words that two sequences share. No feature vector is built.
import assert from 'node:assert/strict';
import { defineKernel, normalize } from '@svm/kernels';
import { loadModel, svc } from '@svm/model';

/** The spectrum kernel: the number of pairs of equal substrings of one length. */
const spectrum = defineKernel(
  'spectrum',
  (a: string, b: string, { length }) => {
    let pairs = 0;
    for (let start = 0; start + length <= a.length; start++) {
      const word = a.slice(start, start + length);
      for (let at = b.indexOf(word); at >= 0; at = b.indexOf(word, at + 1)) pairs++;
    }
    return pairs;
  },
  { params: { length: 4 } },
);

let seed = 1;
const below = (limit: number): number => (seed = (seed * 48271) % 2147483647) % limit;
const noise = (length: number): string => Array.from({ length }, () => 'ACGT'[below(4)]).join('');

// Every second sequence hides a motif, at a place that varies.
const hasMotif = Array.from({ length: 300 }, (_, i) => i % 2 === 0);
const sequences = hasMotif.map((has) => {
  const place = below(30);
  return noise(place) + (has ? 'TATAATGCGC' : noise(10)) + noise(30 - place);
});

const estimator = svc({ kernel: normalize(spectrum), C: 10 });
const model = estimator.fit(sequences.slice(0, 200), hasMotif.slice(0, 200));
const accuracy = model.score(sequences.slice(200), hasMotif.slice(200));
console.log(`held-out accuracy: ${accuracy}`);
assert(accuracy > 0.9);

// A saved model names its kernel and holds no code, so loading needs the kernel again.
const loaded = loadModel(JSON.parse(JSON.stringify(model)), { kernels: [spectrum] });
assert.deepEqual(loaded.predict(sequences), model.predict(sequences));

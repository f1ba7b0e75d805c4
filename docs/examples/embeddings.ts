// Routes messages by their embeddings, with probabilities, and passes doubtful ones to a person.
import assert from 'node:assert/strict';
import { dense, linear } from '@svm/kernels';
import { gridSearch, svc } from '@svm/model';

const WIDTH = 384;
const TOPICS = ['billing', 'delivery', 'returns'];

let seed = 1;
const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
const directions = TOPICS.map(() => Float32Array.from({ length: WIDTH }, random));

/** Stands in for an embedding model, which gives one flat Float32Array for a batch of texts. */
function embed(topics: string[]) {
  const values = new Float32Array(topics.length * WIDTH);
  topics.forEach((topic, row) => {
    const vector = directions[TOPICS.indexOf(topic)].map((value) => value + 5 * random());
    const length = Math.hypot(...vector);
    values.set(
      vector.map((value) => value / length),
      row * WIDTH,
    );
  });
  return dense(values, topics.length, WIDTH); // a view: nothing is copied
}

const labels = Array.from({ length: 600 }, (_, i) => TOPICS[i % 3]);
const estimator = svc({ kernel: linear(), probability: true });
const { best, model } = gridSearch(estimator, { C: [0.1, 1, 10] }, embed(labels), labels, {
  folds: 5,
});
console.log('chosen by cross-validation:', best);

const incoming = embed(labels);
const doubtful = model.predictProba(incoming).filter((chances) => Math.max(...chances) < 0.8);
const accuracy = model.score(incoming, labels);
console.log(`accuracy ${accuracy.toFixed(3)}; ${doubtful.length} of 600 go to a person`);
assert(accuracy > 0.9);

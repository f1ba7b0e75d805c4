// Learns what a healthy pump's readings look like, from healthy readings alone.
import assert from 'node:assert/strict';
import { oneClass } from '@svm/model';

let seed = 1;
const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;

// Revolutions a minute, and degrees: the faster it runs, the warmer it gets.
const healthy = Array.from({ length: 1000 }, () => {
  const speed = 1000 + 2000 * random();
  return [speed, 20 + speed / 50 + 6 * random()];
});

// nu bounds the share of training rows that are called outliers. The columns' units differ, so
// they are standardised.
const detector = oneClass({ nu: 0.02, standardize: true }).fit(healthy);
const falseAlarms = detector.predict(healthy).filter((verdict) => verdict === -1).length;
console.log(`${falseAlarms} of ${healthy.length} healthy readings raise an alarm`);
assert(falseAlarms <= 0.02 * healthy.length);

// Slow and hot: each number is ordinary, but the pair is not.
console.log(
  detector.decisionFunction([
    [2000, 63],
    [1200, 80],
  ]),
);
assert.equal(detector.predictOne([2000, 63]), 1);
assert.equal(detector.predictOne([1200, 80]), -1);

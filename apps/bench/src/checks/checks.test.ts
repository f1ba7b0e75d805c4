import { linear, rbf } from '@svm/kernels';
import { svc } from '@svm/model';
import { describe, expect, test } from 'vitest';
import { clouds, generate } from '../data/generate.js';
import { disagreement } from './agreement.js';
import { optimalityFault } from './optimality.js';

const split = generate(clouds(4, 3, 0.6), 150);

describe.each([rbf({ gamma: 1 }), linear()])('with the $name kernel', (kernel) => {
  const job = { ...split, type: 'svc', kernel: kernel.name, C: 10, gamma: 1, tolerance: 1e-3 };
  const fit = (C) =>
    svc({ kernel, C })
      .fit(split.X, split.y)
      .machines.map((machine) => ({ ...machine, support: [...machine.support] }));

  test('the optimum passes', () => {
    expect(optimalityFault(job, fit(10))).toBeUndefined();
  });

  test('a feasible answer to another problem fails', () => {
    expect(optimalityFault(job, fit(1))).toMatch(/KKT gap|duality gap/);
  });

  test('a shifted bias fails', () => {
    const shifted = fit(10).map((machine) => ({ ...machine, bias: machine.bias + 0.5 }));
    expect(optimalityFault(job, shifted)).toMatch(/KKT violation|duality gap/);
  });
});

test('a peer that predicts otherwise is named', () => {
  const ours = { predictions: [0, 1, 1, 0] };
  expect(disagreement({ type: 'svc' }, ours, ours)).toBeUndefined();
  expect(disagreement({ type: 'svc' }, ours, { predictions: [0, 1, 1, 1] })).toMatch('75.0%');
});

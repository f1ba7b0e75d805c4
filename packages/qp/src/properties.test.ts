import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plantedProblem, svmDual, svmSettings } from '../test/problems.js';
import { certify, interiorPoint, projectedGradient } from './index.js';

const scale = Number(process.env.SVM_PROPERTY_SCALE ?? 1);
const forSeeds = (check) =>
  fc.assert(fc.property(fc.noBias(fc.noShrink(fc.nat())), check), {
    seed: 1,
    numRuns: Math.ceil(150 * scale),
  });

function expectCertified(problem, solution, tolerance) {
  expect(solution.status).toBe('optimal');
  const certificate = certify(problem, solution.x, solution.multipliers);
  expect(certificate.feasible).toBe(true);
  expect(certificate.kktGap).toBeLessThanOrEqual(tolerance);
  expect(certify(problem, solution.x).kktGap).toBeLessThanOrEqual(certificate.kktGap + 1e-9);
}

describe.each([interiorPoint(), projectedGradient()])(
  '$name',
  { timeout: 60_000 * scale },
  (solver) => {
    it('finds the planted status and objective of degenerate problems', () => {
      forSeeds((seed) => {
        const { problem, status, objective } = plantedProblem(seed);
        const start = seed % 4 === 0 ? problem.p.map((_, i) => 3 * Math.sin(seed + i)) : undefined;
        const solution = solver.solve(problem, { tolerance: 1e-8, start });
        expect(solution.status).toBe(status);
        if (status !== 'optimal') return;
        expectCertified(problem, solution, 1e-8);
        expect(solution.objective).toBeCloseTo(objective, 5);
      });
    });

    it('solves the dual of every SVM formulation', () => {
      forSeeds((seed) => {
        const problem = svmDual(seed, svmSettings(seed));
        expectCertified(problem, solver.solve(problem, { tolerance: 1e-6 }), 1e-6);
      });
    });
  },
);

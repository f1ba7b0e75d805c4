import { randomLcg, randomNormal } from 'd3-random';
import type { Dataset, Settings } from '../state/settings.js';
import { snap, type Placement } from './points.js';

interface Source {
  /** From 0 to 1: where this point comes in the set. */
  readonly at: number;
  readonly noise: number;
  readonly uniform: () => number;
  readonly normal: () => number;
}

const { PI, cos, sin, floor } = Math;

const scatter = ({ normal }: Source, [x, y, label]: Placement, spread: number): Placement => [
  x + spread * normal(),
  y + spread * normal(),
  label,
];
const polar = (radius: number, angle: number, label: number): Placement => [
  radius * cos(angle),
  radius * sin(angle),
  label,
];
const half = ({ at }: Source): number => floor(2 * at);

const SHAPES: Record<Dataset, (source: Source) => Placement> = {
  separable(s) {
    // Noise narrows the gap between the classes, but never closes it.
    const across = (half(s) ? 1 : -1) * (0.8 - 0.7 * s.noise + 1.3 * s.uniform());
    const along = 4 * s.uniform() - 2;
    return [0.8 * across - 0.6 * along, 0.6 * across + 0.8 * along, half(s)];
  },
  overlapping: (s) => scatter(s, polar(1.1, 0.6 + PI * (1 - half(s)), half(s)), 0.7 + s.noise / 2),
  moons(s) {
    const [angle, side] = [PI * s.uniform(), half(s) ? -1 : 1];
    const [x, y] = [1.5 * cos(angle) - 0.75, 1.8 * sin(angle) - 0.45];
    return scatter(s, [side * x, side * y, half(s)], 0.7 * s.noise);
  },
  circles: (s) =>
    scatter(s, polar(half(s) ? 2.1 : 0.8, 2 * PI * s.uniform(), half(s)), 0.6 * s.noise),
  xor(s) {
    const side = s.uniform() < 0.5 ? 1 : -1;
    const [x, y] = [0.2 + 2.2 * s.uniform(), 0.2 + 2.2 * s.uniform()];
    return scatter(s, [side * x, side * (half(s) ? -y : y), half(s)], 0.6 * s.noise);
  },
  spirals(s) {
    const along = Math.sqrt((2 * s.at) % 1);
    return scatter(s, polar(0.2 + 2.5 * along, PI * (3 * along + half(s)), half(s)), s.noise / 4);
  },
  imbalanced: (s) =>
    s.at < 0.9
      ? scatter(s, [-0.5, -0.4, 0], 0.6 + 0.7 * s.noise)
      : scatter(s, [1.2, 1, 1], 0.3 + 0.5 * s.noise),
  three(s) {
    const label = floor(3 * s.at);
    return scatter(s, polar(1.5, PI / 2 + (2 * PI * label) / 3, label), 0.3 + 0.7 * s.noise);
  },
  curve(s) {
    const x = 5.6 * s.uniform() - 2.8;
    return [x, 1.3 * sin(1.7 * x) + 0.25 * x + 0.7 * s.noise * s.normal(), 0];
  },
  novelty(s) {
    if (s.uniform() < 0.04) return [5.6 * s.uniform() - 2.8, 5.6 * s.uniform() - 2.8, 0];
    return scatter(s, half(s) ? [1.1, 0.9, 0] : [-1, -0.8, 0], 0.3 + 0.5 * s.noise);
  },
};

/** A seeded set of points, class by class. */
export function generate(
  recipe: Pick<Settings, 'dataset' | 'size' | 'noise' | 'seed'>,
): Placement[] {
  const { dataset, size, noise, seed } = recipe;
  // Neighbouring integer seeds would start this generator on nearly the same values.
  const uniform = randomLcg((seed * Math.SQRT2) % 1);
  const normal = randomNormal.source(uniform)();
  return Array.from({ length: size }, (_, index) => {
    const [x, y, label] = SHAPES[dataset]({ at: index / size, noise, uniform, normal });
    return [snap(x), snap(y), label];
  });
}

import { paint } from './print.js';

const HEIGHT = 22;

export interface PlanePoint {
  readonly across: number;
  readonly up: number;
  readonly isPositive: boolean;
  readonly isSupport: boolean;
}

// The bit of each dot in a Braille character, by row and column: 4 × 2 pixels to a cell.
const DOTS = [
  [1, 8],
  [2, 16],
  [4, 32],
  [64, 128],
];

/** Draws points, and the line on which `decide` changes sign, with a legend. */
export function drawPlane(
  points: readonly PlanePoint[],
  decide: (grid: number[][]) => ArrayLike<number>,
): string[] {
  const width = Math.max(20, Math.min(76, (process.stdout.columns || 80) - 2));
  const [left, right, bottom, top] = (['across', 'up'] as const).flatMap((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const [columns, rows] = [2 * width + 1, 4 * HEIGHT + 1];
  const decisions = decide(
    Array.from({ length: rows * columns }, (_, at) => [
      left + ((right - left) * (at % columns)) / (columns - 1),
      top - ((top - bottom) * Math.floor(at / columns)) / (rows - 1),
    ]),
  );
  const isEdge = (at: number): boolean =>
    [at + 1, at + columns].some((next) => decisions[next] > 0 !== decisions[at] > 0);
  const cells = Array.from({ length: HEIGHT }, (_, row) =>
    Array.from({ length: width }, (_, column) => {
      const corner = 4 * row * columns + 2 * column;
      const bits = DOTS.flatMap((pair, down) =>
        pair.filter((_, side) => isEdge(corner + down * columns + side)),
      );
      return bits.length > 0
        ? String.fromCharCode(bits.reduce((sum, bit) => sum + bit, 0x2800))
        : ' ';
    }),
  );

  const { cyan, yellow, bold } = paint();
  const mark = (isPositive: boolean, isSupport: boolean): string => {
    const symbol = isPositive ? cyan(isSupport ? 'O' : 'o') : yellow(isSupport ? 'X' : 'x');
    return isSupport ? bold(symbol) : symbol;
  };
  // Support vectors go on top of other points, and the boundary on top of both.
  const drawn = cells.map((row) => [...row]);
  for (const point of [...points].sort((a, b) => Number(a.isSupport) - Number(b.isSupport))) {
    const column = Math.min(
      width - 1,
      Math.floor((width * (point.across - left)) / (right - left)),
    );
    const row = Math.min(HEIGHT - 1, Math.floor((HEIGHT * (top - point.up)) / (top - bottom)));
    if (cells[row][column] === ' ') drawn[row][column] = mark(point.isPositive, point.isSupport);
  }
  return [
    `┌${'─'.repeat(width)}┐`,
    ...drawn.map((row) => `│${row.join('')}│`),
    `└${'─'.repeat(width)}┘`,
    `${mark(true, false)} ${mark(false, false)} the two classes   ${mark(true, true)} ${mark(false, true)} support vectors   ⠒⠒ the boundary`,
  ];
}

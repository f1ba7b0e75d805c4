/** The plot shows both axes from −EXTENT to EXTENT. */
export const EXTENT = 3;

export const CLASS_NAMES = ['A', 'B', 'C'];

/** In a regression, `y` is the target and `label` is unused. */
export interface Point {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly label: number;
}

export type Placement = readonly [x: number, y: number, label: number];

/** The visitor's changes to a generated set, by point id. Null deletes a point. */
export type Edits = Readonly<Record<number, Placement | null>>;

/** Inside the plot, and short enough to read in a link or a snippet. */
export function snap(value: number): number {
  const edge = EXTENT - 0.06;
  return Math.round(Math.min(Math.max(value, -edge), edge) * 1000) / 1000;
}

export function applyEdits(generated: readonly Placement[], edits: Edits): Point[] {
  return Object.entries<Placement | null>({ ...(generated as Edits), ...edits }).flatMap(
    ([id, at]) => (at ? { id: Number(id), x: at[0], y: at[1], label: at[2] } : []),
  );
}

/** At most `count` items, evenly spread through the list. */
export function thin<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}

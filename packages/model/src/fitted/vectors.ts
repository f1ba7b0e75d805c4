import { isList, type Data } from '@svm/kernels';

/** Cuts freshly selected rows loose from the caller's data, in the least space that holds them exactly. */
export function ownVectors<Item>(selected: Data<Item>): Data<Item> {
  if (selected.kind === 'precomputed') return { ...selected, matrix: undefined };
  if (selected.kind === 'items') return { ...selected, items: selected.items.map(copyItem) };
  const { values } = selected;
  if (values.BYTES_PER_ELEMENT === 4) return selected;
  for (let at = 0; at < values.length; at++) {
    if (Math.fround(values[at]) !== values[at]) return selected;
  }
  return { ...selected, values: new Float32Array(values) };
}

/** Lists are copied. Other objects are shared, because a copy could lose their identity or methods. */
function copyItem<Item>(item: Item): Item {
  return isList(item) ? ((item as unknown as unknown[]).slice() as Item) : item;
}

/** An item is listed once under each of its keys. */
export function mapBy<Item>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Iterable<string>,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(item);
    }
  }
  return groups;
}

export const groupBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[][] => [
  ...mapBy(items, (item) => [keyOf(item)]).values(),
];

/** Maps items with at most `width` under way at once. `lane` says which of those is calling. */
export async function inParallel<Item, Value>(
  items: readonly Item[],
  width: number,
  work: (item: Item, lane: number) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  const queue = items.entries();
  const lanes = Array.from({ length: width }, async (_, lane) => {
    for (const [index, item] of queue) values[index] = await work(item, lane);
  });
  await Promise.all(lanes);
  return values;
}

import type { Failure } from '../game/fault.ts';

/**
 * What faults with one cause have in common. A limit is passed at whatever line the team has reached. An error is
 * known by its line and its class, since its words may quote the game's state.
 */
function causeOf({ kind, limit, call, cause, file, line, error, words }: Failure): string {
  if (limit) return JSON.stringify([kind, limit.name, call]);
  const gist = line ? undefined : words?.split('\n')[0].replace(/-?\d+(\.\d+)?/g, '#');
  return JSON.stringify([kind, cause, file, line, error, gist]);
}

/** Like faults together, the commonest first. */
export function groupFaults<Item>(items: readonly Item[], faultOf: (item: Item) => Failure): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const cause = causeOf(faultOf(item));
    const group = groups.get(cause) ?? [];
    groups.set(cause, group);
    group.push(item);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

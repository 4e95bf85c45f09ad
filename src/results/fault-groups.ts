import { groupBy } from '../common/group.ts';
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

/** Like faults together: those that forfeit and then the others, each the commonest first. */
export function groupFaults<Item extends { fault: Failure; forfeits: boolean }>(
  items: readonly Item[],
): Item[][] {
  const groups = groupBy(items, ({ fault, forfeits }) => `${forfeits} ${causeOf(fault)}`);
  return groups.sort((a, b) => Number(b[0].forfeits) - Number(a[0].forfeits) || b.length - a.length);
}

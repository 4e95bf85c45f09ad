import type { Fault } from '../game/result.ts';

/** Such as `team.py:12: ` or `team.ts:12:5: `, with which a message begins if the place is known. */
const PLACE = /^.+?:\d+(?=(:\d+)?: )/;

/**
 * What faults with one cause have in common. A crash is known by its line and its error's class, since the rest
 * may quote the game's state. A limit is passed at whatever line the team has reached.
 */
function causeOf({ kind, message }: Pick<Fault, 'kind' | 'message'>): string {
  const place = PLACE.exec(message)?.[0];
  const [text] = message
    .slice(place?.length)
    .replace(/^(:\d+)?: /, '')
    .split('\n');
  const gist = text.replace(/ \(cut short.*/, '').replace(/-?\d+(\.\d+)?/g, '#');
  if (place === undefined || kind === 'timeout' || kind === 'memory') return `${kind} ${gist}`;
  return `${kind} ${place} ${/^\w+(?=:)/.exec(text)}`;
}

/** Like faults together, the commonest first. */
export function groupFaults<Item>(
  items: readonly Item[],
  faultOf: (item: Item) => Pick<Fault, 'kind' | 'message'>,
): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const cause = causeOf(faultOf(item));
    const group = groups.get(cause) ?? [];
    groups.set(cause, group);
    group.push(item);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

// Sets parameters in entries.
import { resolve } from 'node:path';
import { checkValuesByTeam, ParamError, type ValuesByTeam } from '../game/params.ts';
import { printable } from '../game/text.ts';
import { withValues } from '../run/params.ts';
import { describeValues } from '../terminal/wording.ts';
import type { Entry } from './entries.ts';

/**
 * `given` names entries by id or by path. Other values make another team, as an edit does, so they change
 * the entry's key, and the journal never counts a game for values that it was not played with.
 */
export function withEntryValues(entries: readonly Entry[], given: ValuesByTeam = {}): Entry[] {
  const named = Object.keys(given).map((name) => {
    const entry =
      entries.find(({ id }) => id === name) ?? entries.find(({ source }) => source === resolve(name));
    if (entry) return { entry, values: given[name] };
    throw new ParamError(
      `cannot set parameters of ${printable(name)}: it is not one of the entries that load. Name one by its id, as in --set ${entries[0]?.id ?? 'mine.ts'}:depth=12.`,
    );
  });
  checkValuesByTeam(given, Object.keys(given));
  return entries.map((entry) => {
    const team = named
      .filter((each) => each.entry === entry)
      .reduce((changed, { values }) => withValues(changed, values), entry.team);
    return team.values ? { ...entry, team, key: `${entry.key} ${describeValues(team.values)}` } : entry;
  });
}

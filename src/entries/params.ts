// Sets parameters in entries, and in a grading's opponents.
import { checkValuesByTeam, ParamError, type ValuesByTeam } from '../game/params.ts';
import type { ParamValues } from '../game/team.ts';
import { printable } from '../game/text.ts';
import { paramsField, withValues } from '../run/params.ts';
import { describeValues } from '../terminal/wording.ts';
import { type Entry, entryNamed } from './admission.ts';

type Parameterised = Pick<Entry, 'id' | 'key' | 'team'>;

/** Other values make another team, as an edit does, so the journal keeps their games apart. */
export function withPlayerValues<Kind extends Parameterised>(
  player: Kind,
  given: readonly (ParamValues | undefined)[],
): Kind {
  const team = given.reduce(withValues, player.team);
  return team.values ? { ...player, team, key: `${player.key} ${describeValues(team.values)}` } : player;
}

/** `given` names entries by id or by path. */
export function withEntryValues(entries: readonly Entry[], given: ValuesByTeam = {}): Entry[] {
  checkValuesByTeam(given, Object.keys(given));
  const set = new Map(entries.map((entry) => [entry, [] as (ParamValues | undefined)[]]));
  for (const [name, values] of Object.entries(given)) {
    const entry = entryNamed(name, entries);
    if (!entry)
      throw new ParamError(
        `cannot set parameters of ${printable(name)}: it is not one of the entries that load. Name one by its id, as in --set ${entries[0]?.id ?? 'mine.ts'}:depth=12.`,
      );
    set.get(entry)?.push(values);
  }
  return Array.from(set, ([entry, values]) => withPlayerValues(entry, values));
}

/** For a result: the values that are set, by id. */
export const paramsById = (players: readonly Parameterised[]): { params?: ValuesByTeam } =>
  paramsField(Object.fromEntries(players.map(({ id, team }) => [id, team])));

/** For a report: a sentence for each team in which values are set. */
export const valuesLines = ({ params = {} }: { params?: ValuesByTeam }): string[] =>
  Object.entries(params).map(([id, values = {}]) => `${id} played with ${describeValues(values)}.`);

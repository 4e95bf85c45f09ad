// Sets parameters in teams that have been loaded.
import { settleValues, type ValuesByTeam } from '../game/params.ts';
import type { ParamValues } from '../game/team.ts';
import type { PackedTeam } from '../pack/team-code.ts';

/** The team as it plays with these values. Throws a `ParamError`. */
export function withValues(team: PackedTeam, given: ParamValues | undefined): PackedTeam {
  const values = settleValues(team, { ...team.values, ...given });
  return values ? { ...team, values } : team;
}

/** For a result: its field `params`, which it has only if some value is set. */
export function paramsField<Key extends string>(
  teams: Readonly<Record<Key, PackedTeam>>,
): { params?: ValuesByTeam<Key> } {
  const set = Object.entries<PackedTeam>(teams).flatMap(([key, { values }]) =>
    values ? [[key, values]] : [],
  );
  return set.length > 0 ? { params: Object.fromEntries(set) } : {};
}

// The flag --set, which every command that takes a team has.
import { type Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../common/errors.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { ParamValues } from '../game/team.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { withValues } from '../run/params.ts';

interface Assignment {
  /** Without it, the first team is meant. */
  readonly team?: string;
  readonly name: string;
  readonly value: string;
}

export interface SetFlags {
  readonly set?: readonly Assignment[];
}

function collect(text: string, earlier: readonly Assignment[] = []): Assignment[] {
  const [, team, name, value] = /^(?:([^=]+):)?([^=:]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be a name and a value, as in depth=12.');
  return [...earlier, { team, name: name.trim(), value: value.trim() }];
}

/** `other` is how the help names a team that is not the first, if the command has any. */
export function addSetFlag(command: Command, other?: string): Command {
  const about = other ? `the first team, or as ${other}:name=value of another` : 'the team';
  return command.option('--set <name=value>', `set a parameter of ${about} (may be repeated)`, collect);
}

const valuesIn = (assignments: readonly Assignment[]): ParamValues =>
  Object.fromEntries(assignments.map(({ name, value }) => [name, value]));

/** The values under the team that each names, or under `first`. They are still text, and unchecked. */
export function valuesByTeam({ set = [] }: SetFlags, first: string): ValuesByTeam {
  const keys = new Set(set.map(({ team = first }) => team));
  return Object.fromEntries(
    Array.from(keys, (key) => [key, valuesIn(set.filter(({ team = first }) => team === key))]),
  );
}

/** The same for each team that was typed. The flag names one as it was typed, or by its role, such as east. */
export function valuesInOrder(
  { set = [] }: SetFlags,
  typed: readonly string[],
  roles: readonly string[] = [],
) {
  function placeOf({ team }: Assignment): number {
    if (team === undefined) return 0;
    if (roles.includes(team)) return roles.indexOf(team);
    if (typed.includes(team)) return typed.indexOf(team);
    const known = [...new Set([...roles, ...typed])].join(', ');
    throw new UsageError(`--set names the team ${team}, which is none of ${known}`);
  }
  return typed.map((_, place) => valuesIn(set.filter((assignment) => placeOf(assignment) === place)));
}

/** The loaded teams, which are in the order of `typed`, as they play under the flag. */
export function applySetFlag(
  teams: readonly PackedTeam[],
  flags: SetFlags,
  typed: readonly string[],
  roles?: readonly string[],
): PackedTeam[] {
  return valuesInOrder(flags, typed, roles).map((values, place) => withValues(teams[place], values));
}

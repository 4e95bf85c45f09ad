// Whether a TEAM that a user typed is a built-in team or a path. It is asked once, where the text comes in.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { BUILT_IN_IDS, isBuiltIn } from './built-in.ts';

const PREFIX = 'builtin:';

export type TeamArgument =
  { readonly kind: 'built-in'; readonly id: string } | { readonly kind: 'path'; readonly path: string };

/** The spelling that means the built-in team in any folder: for defaults, and commands that are run elsewhere. */
export const spellBuiltIn = (id: string): string => PREFIX + id;

/** What results and keys call a team that was typed so. `builtin:` makes no difference to them. */
export const idOfTyped = (typed: string): string =>
  typed.startsWith(PREFIX) ? typed.slice(PREFIX.length) : typed;

/** Throws a `UsageError` for a name that is both. Paths start from `folder`, and are returned as typed. */
export function readTeamArgument(typed: string, folder = '.'): TeamArgument {
  const id = idOfTyped(typed);
  if (!isBuiltIn(id)) {
    if (id === typed) return { kind: 'path', path: typed };
    const hint = suggestion(typed, BUILT_IN_IDS.map(spellBuiltIn)) || ' `gridsoccer teams` lists them.';
    throw new UsageError(`there is no built-in team ${id}.${hint}`);
  }
  if (id === typed && existsSync(resolve(folder, id))) {
    throw new UsageError(
      `${id} is both a built-in team and a file or folder. Write ${spellBuiltIn(id)} for the built-in team, or ./${id} for yours.`,
    );
  }
  return { kind: 'built-in', id };
}

/** The shortest text that means this team in a command that is run in any of these folders. */
export function spellTeam(team: TeamArgument, folders = ['.']): string {
  if (team.kind === 'built-in')
    return folders.some((folder) => existsSync(resolve(folder, team.id))) ? spellBuiltIn(team.id) : team.id;
  const { path } = team;
  return isBuiltIn(path) || path.startsWith(PREFIX) || path.startsWith('-') ? `./${path}` : path;
}

/** Which of a command's teams `name` means, as in `--set`, or -1. It may be spelt in either way. */
export function indexOfTeam(name: string, typed: readonly string[]): number {
  if (typed.includes(name)) return typed.indexOf(name);
  const spelt = (text: string) => {
    const team = readTeamArgument(text);
    return team.kind === 'path' ? resolve(team.path) : team.id;
  };
  return typed.map(spelt).indexOf(spelt(name));
}

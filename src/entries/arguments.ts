// Checks what a run was given, before anything is written.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cannotLoad, UsageError } from '../common/errors.ts';
import { JOURNAL } from '../formats/journal.ts';
import { noSuchTeam } from '../pack/pack.ts';
import { readTeamArgument } from '../pack/team-argument.ts';
import { withWholeFolders } from './class-folder.ts';
import type { DecisionFor } from './decision.ts';
import { asClassList, leagueAmong } from './downloads/league.ts';
import { type Roster, readRoster } from './downloads/roster.ts';

export interface DownloadOptions {
  readonly roster?: string;
  readonly names?: 'show' | 'hide';
}

/** What a folder or a zip is if it is the only argument. With `either`, its contents decide. */
export type LoneFolder = 'class' | 'team' | 'either';

/** What a run knows besides what was typed. */
export interface RunContext {
  readonly decisionFor?: DecisionFor;
  /** The rubric, the decisions and the like, which no team may take for its own. */
  readonly instructorsFiles?: readonly string[];
}

export interface Arguments extends RunContext {
  readonly builtInIds: readonly string[];
  /** Absolute. */
  readonly paths: readonly string[];
  readonly out: string;
  readonly roster: Roster | undefined;
  readonly hideNames: boolean;
  readonly loneFolder: LoneFolder;
}

export async function readArguments(
  typed: readonly string[],
  { out, roster, names }: DownloadOptions & { readonly out: string },
  loneFolder: LoneFolder = 'class',
): Promise<Arguments> {
  const teams = typed.map((each) => readTeamArgument(each));
  const paths = withWholeFolders(teams.flatMap((team) => (team.kind === 'path' ? team.path : [])));
  // A mistyped argument is the organiser's slip, and not an entry to reject.
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw cannotLoad(missing, noSuchTeam(missing));
  const same = paths.find((path) => resolve(path) === resolve(out));
  if (same && !existsSync(join(out, JOURNAL)))
    throw new UsageError(`--out must not be ${same} itself, or the results would be taken for entries`);
  const league = leagueAmong(paths.map((path) => resolve(path)));
  const rosterPath = roster ?? league?.roster;
  const listed = rosterPath === undefined ? undefined : await readRoster(rosterPath);
  return {
    builtInIds: [...new Set(teams.flatMap((team) => (team.kind === 'built-in' ? team.id : [])))],
    paths: paths.map((path) => resolve(path)),
    out: resolve(out),
    roster: league && listed ? asClassList(listed) : listed,
    hideNames: names === 'hide',
    loneFolder,
  };
}

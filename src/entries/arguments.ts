// Checks what a run was given, before anything is written.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cannotLoad, UsageError } from '../common/errors.ts';
import { JOURNAL } from '../formats/journal.ts';
import { packTeam } from '../pack/pack.ts';
import { namesBuiltIn } from '../pack/team-argument.ts';
import { unexpanded } from './class-folder.ts';
import { type Roster, readRoster } from './downloads/roster.ts';

export interface DownloadOptions {
  /** The path of a class list or gradebook. Those on it who handed in nothing are listed. */
  readonly roster?: string;
  /** What is published: by default aliases for a download, a zip or a class with a roster, and else ids. */
  readonly names?: 'show' | 'hide';
}

/** What a folder or a zip is if it is the only argument. With `either`, its contents decide. */
export type LoneFolder = 'class' | 'team' | 'either';

export interface Arguments {
  /** Built-in teams' ids, and absolute paths. */
  readonly teams: readonly string[];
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
  if (![undefined, 'show', 'hide'].includes(names)) throw new UsageError("names must be 'show' or 'hide'");
  const named = unexpanded(typed);
  // A mistyped argument is the organiser's slip, and not an entry to reject.
  for (const argument of named.filter((each) => !namesBuiltIn(each) && !existsSync(each)))
    await packTeam(argument).catch((error) => Promise.reject(cannotLoad(argument, error)));
  const same = named.find((each) => !namesBuiltIn(each) && resolve(each) === resolve(out));
  if (same && !existsSync(join(out, JOURNAL)))
    throw new UsageError(`--out must not be ${same} itself, or the results would be taken for entries`);
  return {
    teams: named.map((each) => (namesBuiltIn(each) ? each : resolve(each))),
    out: resolve(out),
    roster: roster === undefined ? undefined : await readRoster(roster),
    hideNames: names === 'hide',
    loneFolder,
  };
}

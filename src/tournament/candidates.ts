// Finds what the organiser's arguments enter, before any of it is loaded.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { cannotLoad, UsageError } from '../common/errors.ts';
import { printable } from '../game/text.ts';
import { packTeam } from '../pack/pack.ts';
import { namesBuiltIn } from '../pack/team-argument.ts';
import { asOneTeam, readClassFolder, type Unplayed, unexpanded } from './class-folder.ts';
import { JOURNAL } from './journal.ts';

export interface Candidate {
  /** Unique: the last part of the path, with as many folders before it as that takes. */
  readonly id: string;
  /** The last part of the path. Seeds come from this, which does not depend on who else entered. */
  readonly label: string;
  /** An absolute path, or a built-in team's id. */
  readonly source: string;
  /** Whether it was found in a class folder, and so is laid out as its author pleased. */
  readonly submitted: boolean;
}

export interface Found {
  readonly candidates: readonly Candidate[];
  /** Entries that cannot even be looked at. */
  readonly rejected: readonly Unplayed[];
  readonly ignored: readonly Unplayed[];
}

function uniqueIds(sources: readonly string[]): string[] {
  const tail = (source: string, parts: number) => printable(source.split(sep).slice(-parts).join('/'));
  const ids = sources.map((source) => {
    const others = sources.filter((other) => other !== source);
    const most = source.split(sep).length;
    let parts = 1;
    while (parts < most && others.some((other) => tail(other, parts) === tail(source, parts))) parts++;
    return tail(source, parts);
  });
  // Names that differ only in control characters look alike.
  return ids.map((id, index) => (ids.indexOf(id) === index ? id : `${id} (${index})`));
}

export async function findCandidates(
  typed: readonly string[],
  out: string,
  signal?: AbortSignal,
): Promise<Found> {
  const submitted = new Map<string, boolean>();
  const rejected: Unplayed[] = [];
  const ignored: Unplayed[] = [];
  const named = unexpanded(typed);
  for (const argument of named) {
    if (namesBuiltIn(argument)) {
      submitted.set(argument, false);
      continue;
    }
    // A mistyped argument is the organiser's slip, and not an entry to reject.
    if (!existsSync(argument))
      await packTeam(argument).catch((error) => Promise.reject(cannotLoad(argument, error)));
    const path = resolve(argument);
    if (existsSync(join(path, JOURNAL))) continue;
    const isFolder = statSync(path).isDirectory();
    const otherTeams = isFolder && named.length > 1 ? await asOneTeam(realpathSync(path), signal) : undefined;
    if (!isFolder || otherTeams) {
      submitted.set(path, false);
      ignored.push(...(otherTeams ?? []));
      continue;
    }
    if (path === resolve(out))
      throw new UsageError(`--out must not be ${argument} itself, or the results would be taken for entries`);
    const contents = readClassFolder(path, resolve(out));
    for (const child of contents.paths) submitted.set(child, submitted.get(child) ?? true);
    rejected.push(...contents.rejected);
    ignored.push(...contents.ignored);
  }
  const sources = [...submitted.keys()].sort();
  const ids = uniqueIds(sources);
  const candidates = sources.map(
    (source, index): Candidate => ({
      id: ids[index],
      label: printable(basename(source).normalize()),
      source,
      submitted: submitted.get(source) === true,
    }),
  );
  return { candidates, rejected, ignored };
}

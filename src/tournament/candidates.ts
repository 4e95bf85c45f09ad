// Finds what the organiser's arguments enter, before any of it is loaded.
import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve, sep } from 'node:path';
import { cannotLoad, UsageError } from '../common/errors.ts';
import { printable } from '../game/text.ts';
import { isBuiltIn } from '../pack/built-in.ts';
import { findEntry, hasUsualEntryName, isTeamFile, namesIn, packTeam } from '../pack/pack.ts';
import { isInside } from '../pack/sources.ts';
import { JOURNAL } from './journal.ts';

const MOST_FILES_IN_BROKEN_TEAM = 3;
const LEAST_IN_EXPANDED_CLASS = 5;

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

const isFolder = (path: string) => lstatSync(path).isDirectory();

/** Whether there is anything in here that could be a team, or part of one. */
function holdsCode(path: string): boolean {
  try {
    if (lstatSync(path).isSymbolicLink()) return true;
    if (!isFolder(path)) return isTeamFile(path);
    if (existsSync(join(path, JOURNAL))) return false;
    return findEntry(path) !== undefined || namesIn(path).some((name) => holdsCode(join(path, name)));
  } catch {
    // What cannot be read is entered, so that it is listed with the reason.
    return true;
  }
}

/** The files that a folder's entry file leads to. */
async function filesInUse(
  folder: string,
  entry: string,
  signal: AbortSignal | undefined,
): Promise<readonly string[]> {
  const team = await packTeam(folder, signal);
  // A program takes its whole folder with it, and would take the class if a student handed in main.py.
  return (team.code.kind === 'program' ? await packTeam(entry, signal) : team).files;
}

/** A team's folder has an entry file with a usual name, and most of the code beside it belongs to that team. */
async function isOneTeam(folder: string, signal: AbortSignal | undefined): Promise<boolean> {
  const found = findEntry(folder);
  if (found?.root !== folder) return false;
  if (!hasUsualEntryName(found.entry) && parse(found.entry).name !== basename(folder)) return false;
  const code = namesIn(folder)
    .map((name) => join(folder, name))
    .filter(holdsCode);
  const files = await filesInUse(folder, found.entry, signal).catch(() => undefined);
  // With no way to tell what a broken team imports, go by size: a class is larger than a team.
  if (!files) return code.length <= MOST_FILES_IN_BROKEN_TEAM;
  const used = code.filter((path) => files.some((file) => isInside(path, file)));
  return used.length * 2 >= code.length;
}

/** Undoes a shell's `submissions/*`, so that it gives the tournament that `submissions/` does. */
function unexpanded(typed: readonly string[]): string[] {
  const folders = typed.map((argument) => {
    const folder = dirname(argument);
    const siblings = typed.filter((other) => dirname(other) === folder && existsSync(other));
    if (folder === '.' || siblings.length < LEAST_IN_EXPANDED_CLASS) return argument;
    const given = siblings.map((sibling) => basename(sibling));
    const teams = siblings.filter((path) => (isFolder(path) ? findEntry(path) : isTeamFile(path)));
    const isWholeClass =
      namesIn(folder).every((name) => given.includes(name)) &&
      teams.length * 2 > siblings.filter(holdsCode).length;
    return isWholeClass && siblings.includes(argument) ? folder : argument;
  });
  return [...new Set(folders)];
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

/** `ignored` names what stood in a class folder and is neither an entry nor known litter. */
export async function findCandidates(typed: readonly string[], out: string, signal?: AbortSignal) {
  const submitted = new Map<string, boolean>();
  const ignored: string[] = [];
  const named = unexpanded(typed);
  for (const argument of named) {
    if (isBuiltIn(argument)) {
      submitted.set(argument, false);
      continue;
    }
    // A mistyped argument is the organiser's slip, and not an entry to reject.
    if (!existsSync(argument))
      await packTeam(argument).catch((error) => Promise.reject(cannotLoad(argument, error)));
    const path = resolve(argument);
    if (existsSync(join(path, JOURNAL))) continue;
    if (
      !statSync(path).isDirectory() ||
      (named.length > 1 && (await isOneTeam(realpathSync(path), signal)))
    ) {
      submitted.set(path, false);
      continue;
    }
    if (path === resolve(out))
      throw new UsageError(`--out must not be ${argument} itself, or the results would be taken for entries`);
    for (const child of namesIn(path).map((name) => join(path, name))) {
      if (child === resolve(out)) continue;
      if (holdsCode(child)) submitted.set(child, submitted.get(child) ?? true);
      else ignored.push(printable(basename(child)));
    }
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
  return { candidates, ignored };
}

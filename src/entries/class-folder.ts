// What a folder holds: one team, or a class.
import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { type LoadFailure, NAME_NOT_UTF8, UsageError } from '../common/errors.ts';
import { groupBy } from '../common/group.ts';
import { JOURNAL } from '../formats/journal.ts';
import { printable } from '../game/text.ts';
import { codeUnder, definesTeam, findEntry, hasEntryName } from '../pack/entry.ts';
import { filesUnder, isHiddenOrBackup, isInside, namesIn } from '../pack/folders.ts';
import { isTeamFile } from '../pack/languages.ts';
import { isNotebook } from '../pack/notebook/cells.ts';
import { packTeam } from '../pack/pack.ts';
import { isToolFile } from '../pack/tool-files.ts';
import { mayWrapCode } from './downloads/file-names.ts';
import type { Student } from './downloads/students.ts';

const LEAST_IN_EXPANDED_CLASS = 5;

/** Something that plays no game, and why. */
export interface Unplayed {
  readonly id: string;
  readonly message: string;
  /** For an entry that was handed in and does not load. */
  readonly failure?: LoadFailure;
  /** Whose it is, if it came from a course system's download or is on the roster. */
  readonly students?: readonly Student[];
  /** What is published in place of `id`. */
  readonly alias?: string;
  /** Set for a student on the roster who handed in nothing. */
  readonly absent?: true;
  readonly fingerprint?: string;
}

const isFolder = (path: string) => lstatSync(path).isDirectory();

/** Whether there is anything in here that could be a team, or part of one. */
function holdsCode(path: string): boolean {
  try {
    if (lstatSync(path).isSymbolicLink()) return true;
    if (!isFolder(path)) return isTeamFile(path);
    if (existsSync(join(path, JOURNAL))) return false;
    return codeUnder(path).length > 0 || namesIn(path).some((name) => holdsCode(join(path, name)));
  } catch {
    // What cannot be read is entered, so that it is listed with the reason.
    return true;
  }
}

/** Whether it is, or holds, an archive or a source file that was saved as text. */
export function holdsWrappedCode(path: string): boolean {
  if (!isFolder(path)) return mayWrapCode(path);
  return !existsSync(join(path, JOURNAL)) && [...filesUnder(path)].some(mayWrapCode);
}

/** Whether a file, or any in a folder, defines a team. */
export function holdsTeam(path: string): boolean {
  try {
    return (isFolder(path) ? codeUnder(path) : [path]).some(definesTeam);
  } catch {
    return false;
  }
}

/** The files that a folder's entry file leads to. */
async function filesInUse(
  folder: string,
  entry: string,
  signal: AbortSignal | undefined,
): Promise<readonly string[]> {
  const team = await packTeam({ kind: 'path', path: folder }, { signal });
  // A program takes its whole folder with it, and would take the class if a student handed in main.py.
  return (team.code.kind === 'program' ? await packTeam({ kind: 'path', path: entry }, { signal }) : team)
    .files;
}

/**
 * A team's folder has an entry file with a usual name, and most of the code beside it belongs to that team.
 * For such a folder, this gives the other teams in it, which will not play. For a class it gives nothing.
 * Throws a `UsageError` if half of it is one team and half is others.
 */
export async function otherTeamsIfOneTeam(
  folder: string,
  signal: AbortSignal | undefined,
): Promise<Unplayed[] | undefined> {
  const found = findEntry(folder);
  if (found?.root !== folder) return undefined;
  if (!hasEntryName(found.entry) && parse(found.entry).name !== basename(folder)) return undefined;
  const code = namesIn(folder)
    .map((name) => join(folder, name))
    .filter((path) => holdsCode(path) && !isNotebook(path));
  const files = await filesInUse(folder, found.entry, signal).catch(() => undefined);
  // A broken team's imports are not known, so all that is no team by itself counts as its own.
  const isUnused = (path: string) =>
    files ? !files.some((file) => isInside(path, file)) : path !== found.entry && holdsTeam(path);
  const unused = code.filter(isUnused);
  if (unused.length * 2 > code.length) return undefined;
  const others = unused.filter(holdsTeam).map((path) => printable(basename(path)));
  const name = printable(basename(folder));
  if (others.length * 2 === code.length) {
    throw new UsageError(
      `${name} could be one team or a class: beside ${printable(basename(found.entry))} it holds ${others.join(', ')}. Name the files of the teams that are to play, or take the other teams out of the folder.`,
    );
  }
  return others.map((id) => ({ id, message: `inside the one team ${name}` }));
}

/**
 * A shell turns `submissions/*` into all that the folder holds. Five or more such paths stand for the folder,
 * unless none of them is a team: then they are classes or downloads.
 */
export function withWholeFolders(paths: readonly string[]): string[] {
  const isTeam = (path: string) => (isFolder(path) ? findEntry(path) : isTeamFile(path));
  const folderOf = new Map<string, string>();
  for (const siblings of groupBy(paths.filter(existsSync), dirname)) {
    const [folder, names] = [dirname(siblings[0]), new Set(siblings.map((path) => basename(path)))];
    if (folder === '.' || siblings.length < LEAST_IN_EXPANDED_CLASS) continue;
    if (namesIn(folder).every((name) => names.has(name)) && siblings.some(isTeam))
      for (const path of siblings) folderOf.set(path, folder);
  }
  return [...new Set(paths.map((path) => folderOf.get(path) ?? path))];
}

const escaped = (name: Buffer) =>
  printable(
    name.toString('latin1').replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`),
  );

/** Sorts all that is in a class folder, or `only` these names. Only what tools leave goes unmentioned. */
export function readClassFolder(folder: string, out: string, only?: ReadonlySet<string>) {
  const paths: string[] = [];
  const rejected: Unplayed[] = [];
  const ignored: Unplayed[] = [];
  for (const bytes of readdirSync(folder, { encoding: 'buffer' }).sort(Buffer.compare)) {
    const name = bytes.toString();
    const path = join(folder, name);
    if (only && !only.has(name)) continue;
    // `new` writes gridsoccer.py beside a team.
    if (isToolFile(name) || path === out || (name === 'gridsoccer.py' && !holdsTeam(path))) continue;
    if (!isUtf8(bytes))
      rejected.push({ id: escaped(bytes), message: NAME_NOT_UTF8, failure: { kind: 'unreadable' } });
    else if (isHiddenOrBackup(name)) ignored.push({ id: printable(name), message: 'hidden or a backup' });
    // Beside a download's own files, an archive is likely to be the download itself.
    else if (holdsCode(path) || (!only && holdsWrappedCode(path))) paths.push(path);
    else ignored.push({ id: printable(name), message: 'not a team' });
  }
  return { paths, rejected, ignored };
}

// What a folder holds: one team, or a class.
import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { NAME_NOT_UTF8 } from '../common/errors.ts';
import { JOURNAL } from '../formats/journal.ts';
import { printable } from '../game/text.ts';
import { codeUnder, definesTeam, findEntry, hasEntryName } from '../pack/entry.ts';
import { isHiddenOrBackup, isInside, isToolFile, namesIn } from '../pack/folders.ts';
import { isTeamFile } from '../pack/languages.ts';
import { packTeam } from '../pack/pack.ts';
import type { Student } from './downloads/students.ts';

const MOST_FILES_IN_BROKEN_TEAM = 3;
const LEAST_IN_EXPANDED_CLASS = 5;

/** Something that plays no game, and why. */
export interface Unplayed {
  readonly id: string;
  readonly message: string;
  /** Whose it is, if it came from a course system's download or is on the roster. */
  readonly students?: readonly Student[];
  /** What is published in place of `id`. */
  readonly alias?: string;
  /** Set for a student on the roster who handed in nothing. */
  readonly absent?: true;
  /** Set if this machine lacks what the team needs, which is not its author's fault. */
  readonly untried?: boolean;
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
  const team = await packTeam(folder, { signal });
  // A program takes its whole folder with it, and would take the class if a student handed in main.py.
  return (team.code.kind === 'program' ? await packTeam(entry, { signal }) : team).files;
}

/**
 * A team's folder has an entry file with a usual name, and most of the code beside it belongs to that team.
 * For such a folder, this gives the other teams in it, which will not play. For a class it gives nothing.
 */
export async function asOneTeam(
  folder: string,
  signal: AbortSignal | undefined,
): Promise<Unplayed[] | undefined> {
  const found = findEntry(folder);
  if (found?.root !== folder) return undefined;
  if (!hasEntryName(found.entry) && parse(found.entry).name !== basename(folder)) return undefined;
  const code = namesIn(folder)
    .map((name) => join(folder, name))
    .filter(holdsCode);
  const files = await filesInUse(folder, found.entry, signal).catch(() => undefined);
  // With no way to tell what a broken team imports, go by size: a class is larger than a team.
  const unused = code.filter((path) => !(files ?? [found.entry]).some((file) => isInside(path, file)));
  if (files ? unused.length * 2 > code.length : code.length > MOST_FILES_IN_BROKEN_TEAM) return undefined;
  const message = `inside the one team ${printable(basename(folder))}`;
  return unused.filter(holdsTeam).map((path) => ({ id: printable(basename(path)), message }));
}

/** Undoes a shell's `submissions/*`, so that it gives the tournament that `submissions/` does. */
export function unexpanded(typed: readonly string[]): string[] {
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
    if (!isUtf8(bytes)) rejected.push({ id: escaped(bytes), message: NAME_NOT_UTF8 });
    else if (isHiddenOrBackup(name)) ignored.push({ id: printable(name), message: 'hidden or a backup' });
    else if (holdsCode(path)) paths.push(path);
    else ignored.push({ id: printable(name), message: 'not a team' });
  }
  return { paths, rejected, ignored };
}

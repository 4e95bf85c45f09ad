// Looking through people's folders.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, isAbsolute, join, relative, sep } from 'node:path';

export const MAX_TEAM_BYTES = 10_000_000;
export const MAX_TEAM_FILES = 500;

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** False for a path that cannot be looked at, such as one that is too long or goes through a file. */
export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

export const isExecutable = (path: string): boolean => (statSync(path).mode & 0o111) !== 0;

export const endingOf = (path: string): string => extname(path).toLowerCase();

/** A file's text, to search and not to pack. Empty if it is no file, or is too large for a team. */
export function peek(path: string): string {
  return isFile(path) && statSync(path).size <= MAX_TEAM_BYTES
    ? new TextDecoder().decode(readFileSync(path))
    : '';
}

/** A hidden file, or an editor's earlier copy of another. It is no entry, but it may be somebody's work. */
export const isHiddenOrBackup = (name: string): boolean => /^\.|^#.*#$|~$|\.(bak|orig|tmp)$/i.test(name);

/** Whether a folder's team leaves this file out. Tournaments know a team by its files, so this must not change. */
export function isLitter(name: string): boolean {
  return /^[.#~]|~$|^(__MACOSX|__pycache__|node_modules|gridsoccer\.py)$|\.d\.[cm]?ts$|\.(bak|orig|swp|tmp)$/i.test(
    name,
  );
}

export function namesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !isLitter(name))
    .sort();
}

export const pathsIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));

/** A student may grade a folder and keep the results in it. The journal is empty until the first game. */
function holdsGrading(folder: string): boolean {
  const journal = join(folder, 'journal.jsonl');
  return isFile(journal) && /^(\{"format":"gridsoccer-grading"|$)/.test(peek(journal));
}

/** Every file in a folder and below, but for Python's virtual environments and results of `grade`. Links are not followed. */
export function* filesUnder(folder: string, isLeftOut = isLitter): Generator<string> {
  for (const item of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, item.name);
    if (isLeftOut(item.name)) continue;
    if (!item.isDirectory()) yield path;
    else if (!existsSync(join(path, 'pyvenv.cfg')) && !holdsGrading(path)) yield* filesUnder(path, isLeftOut);
  }
}

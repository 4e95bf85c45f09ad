// Which file is a folder's team. No code is run to find out.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { filesUnder, isHiddenOrBackup, isInside, isLitter, namesIn, peek } from './folders.ts';
import type { Language } from './language.ts';
import { isTeamFile, LANGUAGES, languageOf } from './languages.ts';
import { isNotebook } from './notebook/cells.ts';
import { isToolFile } from './tool-files.ts';

/** A search reads no more of a folder's files than this. */
const MOST_SEARCHED = 2000;
/** Nor does it look for files that build on more teams than this. */
const MOST_BASES = 4;
const TEST_OR_SETTINGS = /(^|[/\\._-])(tests?|spec|conftest|config)([/\\._-]|$)/i;

export interface EntryFile {
  readonly language: Language;
  readonly entry: string;
  /** The folder from which the team's files are named. */
  readonly root: string;
}

export const isTestOrSettings = (path: string): boolean => TEST_OR_SETTINGS.test(path);

export const hasEntryName = (path: string): boolean =>
  LANGUAGES.some(({ entryNames }) => entryNames.includes(parse(path).name));

/** An archive often unpacks into a folder of its own, so look in that. */
function unwrap(folder: string): string {
  const [only, another] = readdirSync(folder, { withFileTypes: true }).filter(
    (item) => item.isDirectory() && !isLitter(item.name),
  );
  const holdsCode = namesIn(folder).some((name) => isTeamFile(join(folder, name)) && !isNotebook(name));
  return only && !another && !holdsCode ? unwrap(join(folder, only.name)) : folder;
}

/** A language's files in a folder that may be its entry by their names or by being alone, the likeliest first. */
function conventionalIn(language: Language, folder: string): string[] {
  const own = namesIn(folder)
    .map((name) => join(folder, name))
    .filter((path) => languageOf(path) === language && !isNotebook(path))
    // TypeScript first: JavaScript of the same name beside it is likely to be its output.
    .sort((a, b) => Number(b.endsWith('ts')) - Number(a.endsWith('ts')));
  // Any shell script is a program, so only its exact name says that one is the team.
  if (language.extensions.length === 0)
    return own.filter((path) => language.entryNames.includes(basename(path)));
  const stems = [...language.entryNames, basename(folder)];
  const named = stems.flatMap((stem) => own.filter((path) => parse(path).name === stem));
  const alone = language.goesByContent && own.length > 1 ? own.filter(language.definesTeam) : own;
  return [...named, ...(alone.length === 1 ? alone : [])];
}

/** The first such file that passes a test. main.c comes before plot.js, though that is the only script. */
function byConvention(
  root: string,
  passes: (language: Language, path: string) => boolean,
): EntryFile | undefined {
  const claims = LANGUAGES.flatMap((language) => {
    const entry = conventionalIn(language, root).find((path) => passes(language, path));
    return entry ? [{ language, entry, root }] : [];
  });
  return claims.find(({ entry }) => hasEntryName(entry)) ?? claims[0];
}

/** Every file in a language, at any depth. */
export function codeUnder(folder: string): string[] {
  const found: string[] = [];
  for (const path of filesUnder(folder, (name) => isToolFile(name) || isHiddenOrBackup(name))) {
    if (isTeamFile(path) && found.push(path) === MOST_SEARCHED) break;
  }
  return found.sort();
}

export const definesTeam = (path: string): boolean => languageOf(path)?.definesTeam(path) ?? false;

/** Whether a file makes its team from the one in another. */
function buildsOn(path: string, base: string): boolean {
  const language = languageOf(path);
  if (path === base || language !== languageOf(base) || !language?.mayImportTeam(path)) return false;
  return ['.', "'", '"'].some((next) => peek(path).includes(`/${parse(base).name}${next}`));
}

function preferring(files: string[], isPreferred: (path: string) => boolean): string[] {
  return files.some(isPreferred) ? files.filter(isPreferred) : files;
}

/** The files under a folder that are a team. Tests and notebooks give way to other files, and those to one with an entry name. */
export function likeliestTeamFiles(folder: string): string[] {
  const code = codeUnder(folder);
  const isNoTest = (path: string) => !isTestOrSettings(path.slice(folder.length));
  let files = preferring(code.filter(definesTeam), isNoTest);
  files = preferring(files, (path) => !isNotebook(path));
  if (files.length <= MOST_BASES) {
    const builders = (base: string) => code.filter((path) => isNoTest(path) && buildsOn(path, base));
    files = [...new Set(files.flatMap((base) => (builders(base).length > 0 ? builders(base) : base)))];
  }
  return preferring(files, (path) => hasEntryName(basename(path).toLowerCase()));
}

function mayBeTeam(language: Language, path: string): boolean {
  return language.definesTeam(path) || (!basename(path).includes('.config.') && language.mayImportTeam(path));
}

/**
 * The conventional entry file if it may be a team, or else the one file that defines a team. With no such
 * file it is the conventional one all the same, so that loading it says what is wrong.
 */
export function findEntry(folder: string): EntryFile | undefined {
  const top = unwrap(folder);
  const conventional = byConvention(top, mayBeTeam);
  if (conventional && definesTeam(conventional.entry)) return conventional;
  const notebooks = codeUnder(folder).filter(isNotebook);
  const likeliest = notebooks.length > 0 ? likeliestTeamFiles(folder) : [];
  if (likeliest.some(isNotebook)) return likeliest.length === 1 ? entryAt(likeliest[0], folder) : undefined;
  if (conventional) return conventional;
  const [entry, rival] = likeliestTeamFiles(top);
  if (rival) return undefined;
  if (entry) return entryAt(entry, folder);
  const lone = notebooks.length === 1 ? entryAt(notebooks[0], folder) : undefined;
  return byConventionBelow(top) ?? byConvention(top, () => true) ?? lone;
}

/** For a file in a language, somewhere in this folder. */
export function entryAt(entry: string, folder: string): EntryFile {
  const language = languageOf(entry) as Language;
  const top = unwrap(folder);
  return { language, entry, root: language.bringsWholeFolder && isInside(top, entry) ? top : dirname(entry) };
}

/** For a team that its text does not show, such as one in src/index.ts that a helper's function makes. */
function byConventionBelow(top: string): EntryFile | undefined {
  const folders = new Set(codeUnder(top).map(dirname));
  const [only, rival] = [...folders].flatMap((folder) => byConvention(folder, mayBeTeam) ?? []);
  return rival ? undefined : only;
}

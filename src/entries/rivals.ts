// Whether the file that would play, of a folder's, is surely the one that its author meant.
import { lstatSync } from 'node:fs';
import { basename, dirname, join, parse, relative, sep } from 'node:path';
import { listOf } from '../common/names.ts';
import { packageText } from '../common/paths.ts';
import {
  codeUnder,
  definesTeam,
  findEntry,
  hasEntryName,
  isTestOrSettings,
  likeliestTeamFiles,
} from '../pack/entry.ts';
import { endingOf, filesUnder, peek } from '../pack/folders.ts';
import { languageOf } from '../pack/languages.ts';
import { isNotebook, peekCode } from '../pack/notebook/cells.ts';
import type { Listed } from './candidate.ts';
import { isAnyArchiveName, isArchiveName, withoutCopyMark } from './downloads/file-names.ts';
import { importsModule, isMentioned } from './downloads/helpers.ts';
import type { Hold } from './held.ts';

const STARTER_ENDINGS = ['.py', '.js', '.ts', '.tcl', '.c'];
const MOST_COMPARED = 100;

interface EntryChoice {
  /** The file that plays, if `findEntry` would give none. */
  readonly choice?: string;
  readonly hold?: Hold;
  readonly note?: string;
}

const linesOf = (code: string) =>
  code.split('\n').flatMap((line) => (/^\s*(#( |$)|$)/.test(line) ? [] : line.trimEnd()));

const isSameCode = (one: string, other: string) => linesOf(one).join('\n') === linesOf(other).join('\n');

export const starterFor = (path: string): string | undefined =>
  STARTER_ENDINGS.includes(endingOf(path)) ? packageText(`starters/team${endingOf(path)}`) : undefined;

/** As `new` wrote it, with any name for the team. A file that was renamed may be meant. */
function isStarter(path: string): boolean {
  const starter = parse(path).name === 'team' && starterFor(path);
  if (!starter) return false;
  const [lines, written] = [linesOf(peek(path)), linesOf(starter)];
  return (
    lines.length === written.length &&
    written.every((line, at) => line === lines[at] || line.includes('My Team'))
  );
}

/** Whether it has a usual name, and somebody has worked on it. */
export const isSurelyMeant = (entry: string | undefined): boolean =>
  entry !== undefined && hasEntryName(entry) && !isStarter(entry);

/** Whether `entry` is the other file's copy, its export, or what it compiles to or from. */
function isSameTeam(entry: string, other: string): boolean {
  if (isNotebook(other) && !isNotebook(entry)) {
    const exported = new Set(linesOf(peek(entry)));
    const classes = peekCode(other).match(/^class .*(?:\r?\n(?:[ \t].*)?)*/gm) ?? [];
    return linesOf(classes.join('\n')).every((line) => exported.has(line));
  }
  const endings = [entry, other].map(endingOf).sort().join('');
  const isCompiled =
    parse(entry).name === parse(other).name && /^(\.[cm]?js\.[cm]?ts|\.\w+\.wasm)$/.test(endings);
  return isCompiled || isSameCode(peekCode(entry), peekCode(other));
}

/** `class Mine(Base)` does not show that it is a team, unless `Base` is known to be one. */
function extendsClassOf(path: string, entry: string): boolean {
  const classes = [...peekCode(entry).matchAll(/^class[ \t]+(\w+)[^:]{0,300}\bTeam\b/gm)].map(
    ([, name]) => name,
  );
  const bases = [...peekCode(path).matchAll(/^class[ \t]+\w+[ \t]*\(([^)]{0,300})/gm)];
  return bases.some(([, list]) => list.split(/\W+/).some((base) => classes.includes(base)));
}

function isImportedBy(entry: string, path: string, folder: string): boolean {
  const [top] = relative(dirname(entry), path).split(sep);
  const isPackaged = top !== '..' && endingOf(path) === '.py' && importsModule(entry, join(folder, top));
  return isPackaged || importsModule(entry, path);
}

/** Of the other teams in a folder, those that no stated rule puts behind `entry`. */
function rivalsOf(entry: string, others: readonly string[], folder: string): string[] {
  const isBeside = (path: string) => dirname(path) === dirname(entry);
  const isCopy = (path: string) =>
    withoutCopyMark(basename(path)).toLowerCase() === basename(entry).toLowerCase();
  if (hasEntryName(entry) || parse(entry).name === basename(dirname(entry))) {
    const isAsUsual = (path: string) => hasEntryName(path) && languageOf(path) !== languageOf(entry);
    return others.filter((path) => isBeside(path) && (isCopy(path) || isAsUsual(path)));
  }
  // One in a folder below is a backup, unless that folder was an archive that came with it.
  const isBelow = (path: string) => !isBeside(path) && path.startsWith(dirname(entry) + sep);
  return others.filter((path) => !isBelow(path) || relative(folder, path).split(sep).some(isAnyArchiveName));
}

/** An archive that is still here was not opened, or holds no code. */
function holdOnArchive(entry: string, folder: string): Hold | undefined {
  if (isSurelyMeant(entry)) return undefined;
  const isUnopened = (path: string) => !isArchiveName(path) && !isMentioned(basename(path), [entry]);
  const archive = [...filesUnder(folder)]
    .filter(isAnyArchiveName)
    .find((path) => isStarter(entry) || isUnopened(path));
  if (!archive) return undefined;
  const name = relative(folder, entry);
  const reason = `${name} ${isStarter(entry) ? 'is the untouched starter' : 'has no usual name'}, and the work may be in ${relative(folder, archive)}. Unpack that and use its folder, or accept ${name}.`;
  return { kind: 'unopened-archive', reason, choices: [], canAccept: true };
}

export function chooseEntry(folder: string): EntryChoice {
  const nameOf = (path: string) => relative(folder, path).replaceAll(sep, '/');
  const found = findEntry(folder)?.entry;
  const entry = found ?? likeliestTeamFiles(folder).at(0);
  // A `run` file starts whatever it likes.
  if (!entry || languageOf(entry)?.extensions.length === 0) return {};
  const isTeam = (path: string) => definesTeam(path) || extendsClassOf(path, entry);
  const others = codeUnder(folder)
    .filter((path) => path !== entry && !isTestOrSettings(nameOf(path)) && isTeam(path))
    .slice(0, MOST_COMPARED)
    .filter(
      (path) => !isSameTeam(entry, path) && !isStarter(path) && !(found && isImportedBy(entry, path, folder)),
    );
  const several = (paths: readonly string[]): EntryChoice => {
    const choices = paths.map(nameOf).sort();
    const reason = `several files define a team: ${listOf(choices)}`;
    return { hold: { kind: 'several-teams', reason, choices, canAccept: false } };
  };

  const rivals = found && !isStarter(entry) ? rivalsOf(entry, others, folder) : others;
  if (rivals.length > 0) return several([entry, ...rivals]);
  const note =
    others.length > 0 ? `${nameOf(entry)} plays, and not ${listOf(others.map(nameOf))}.` : undefined;
  return { choice: found ? undefined : nameOf(entry), note, hold: holdOnArchive(entry, folder) };
}

export function withEntryChosen(item: Listed): Listed {
  if (item.refusal || item.argument.kind !== 'path') return item;
  try {
    if (!lstatSync(item.source).isDirectory()) return item;
    const { note, ...chosen } = chooseEntry(item.source);
    return { ...item, ...chosen, notes: [...(item.notes ?? []), ...(note ? [note] : [])] };
  } catch (error) {
    // Loading it will say what cannot be read.
    if ('syscall' in (error as Error)) return item;
    throw error;
  }
}

// Makes one team's folder of all that a student or group handed in.
import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { type LoadError, refusal } from '../../common/errors.ts';
import { groupBy } from '../../common/group.ts';
import { listOf } from '../../common/names.ts';
import { renameWhenFree } from '../../files/rename.ts';
import { codeUnder, findEntry } from '../../pack/entry.ts';
import { filesUnder, peek } from '../../pack/folders.ts';
import { isTeamFile } from '../../pack/languages.ts';
import { holdsTeam } from '../class-folder.ts';
import { cannotOpen } from './archive-tree.ts';
import {
  copyNumberOf,
  isAnyArchiveName,
  isArchiveName,
  mayWrapCode,
  withoutAddedEnding,
  withoutCopyMark,
} from './file-names.ts';
import { isMentioned } from './helpers.ts';
import { filesOf, type Part, type Submission } from './layout.ts';
import type { PlacedFile } from './tree.ts';
import { isDocument, type Unpacker, withoutLargeDocuments } from './unpack.ts';

/** A team that was pasted into some text, or a link to where one may be kept. */
const SIGN_OF_TEAM =
  /\bdef(\s|&nbsp;)+act\b|\bexport\s+default\b|\bproc\s+Player1\b|https:\/\/(colab|drive|github|gitlab)\./;

export interface Assembled {
  readonly source: string;
  /** The name in the download of the part that holds the team. */
  readonly id: string;
  /** Whether that part is a file with the student's name before its own. */
  readonly loose: boolean;
  /** Choices that were made for the student. */
  readonly notes: readonly string[];
}

type LoosePart = Required<Part>;

/**
 * Gives files that were uploaded again their own names back. The last replaces the others only if the order of
 * upload and the numbers in the names agree on which that is. Returns each part by the name that it now has.
 */
function restoreNames(parts: readonly LoosePart[], isOrdered: boolean, folder: string, notes: string[]) {
  const code = codeUnder(folder);
  const written = parts.filter(({ original }) => existsSync(join(folder, original)));
  const nameOf = ({ original }: LoosePart) => {
    const plain = withoutCopyMark(original);
    const others = code.filter((path) => path !== join(folder, original));
    return plain === original || isMentioned(original, others) ? original : plain;
  };
  const named = new Map<string, LoosePart>();
  const all = written.map((part) => ({ part, name: nameOf(part) }));
  for (const copies of groupBy(all, ({ name }) => name)) {
    const { part: last, name } = copies[copies.length - 1];
    const earlier = copies.slice(0, -1).map(({ part }) => part.original);
    const [from, to] = [join(folder, last.original), join(folder, name)];
    if (earlier.some((other) => !isOrdered || copyNumberOf(other) > copyNumberOf(last.original))) {
      for (const { part } of copies) named.set(part.original, part);
      continue;
    }
    named.set(withoutAddedEnding(name), last);
    // A team may work out the names of its data files, so those stay under both.
    const isData = !isTeamFile(from) && !mayWrapCode(name);
    for (const other of isData ? [] : earlier) {
      notes.push(`${last.original} replaces ${other}.`);
      rmSync(join(folder, other));
    }
    if (from !== to) (isData ? copyFileSync : renameWhenFree)(from, to);
  }
  return named;
}

/** Makes team.py of team.py.txt. Beside a team.py that differs, it becomes a copy, for the instructor to choose. */
function dropAddedEndings(folder: string): void {
  for (const path of [...filesUnder(folder)]) {
    const plain = withoutAddedEnding(path);
    const free = existsSync(plain) ? plain.replace(/\.\w+$/, ' (1)$&') : plain;
    if (plain !== path && !existsSync(free)) renameWhenFree(path, free);
  }
}

function noTeamIn(folder: string, names: readonly string[]): LoadError {
  if (names.length === 0) return refusal('no-team', 'the submission is empty', { hold: 'missing-files' });
  const pasted = [...filesUnder(folder)].find(
    (path) =>
      /\.(txt|html?)$|^[^.]*$/i.test(basename(path)) &&
      (path.endsWith('link.html') || SIGN_OF_TEAM.test(peek(path))),
  );
  if (pasted) {
    const reason = `no team's file was handed in, but ${relative(folder, pasted)} may hold a team, or a link to one`;
    return refusal('no-team', reason, { hold: 'missing-files' });
  }
  return refusal(
    'no-team',
    `no team was handed in, only ${listOf(names)}. Hand in the file or folder that passes \`gridsoccer check\`.`,
  );
}

/** A folder on disk that needs nothing unpacked or left out is loaded where it is, as any team's folder is. */
function usableInPlace(parts: readonly Part[], files: readonly PlacedFile[]): string | undefined {
  const [{ node }] = parts;
  const isAsItIs =
    withoutLargeDocuments(files).length === files.length && !files.some(({ node }) => mayWrapCode(node.name));
  const isUsable = parts.length === 1 && node.kind === 'folder' && node.path && isAsItIs;
  return isUsable && codeUnder(node.path).length > 0 ? node.path : undefined;
}

/** Throws a `LoadError` whose message is for the student. */
export async function assemble(
  { parts: given, isOrdered = false }: Pick<Submission, 'parts' | 'isOrdered'>,
  folder: string,
  unpacker: Unpacker,
): Promise<Assembled> {
  if (given.length === 0)
    throw refusal('archive', 'the download lacks the files of this submission', { hold: 'missing-files' });
  const parts = given.filter(
    ({ original }, index, all) =>
      !original || all.findLastIndex((other) => other.original === original) === index,
  );
  const files = filesOf(parts);
  const inPlace = usableInPlace(parts, files);
  if (inPlace) return { source: inPlace, id: parts[0].node.name, loose: false, notes: [] };

  const notes: string[] = [];
  const looseParts = parts.filter((part): part is LoosePart => part.original !== undefined);
  await unpacker.write(files, folder);
  const documents = looseParts.filter(({ node }) => isDocument(node));
  const loose = restoreNames(
    looseParts.filter((part) => !documents.includes(part)),
    isOrdered,
    folder,
    notes,
  );
  dropAddedEndings(folder);
  await unpacker.expandArchivesIn(folder);
  dropAddedEndings(folder);
  const [unopened] = [...filesUnder(folder)].filter((path) => isAnyArchiveName(path) && !isArchiveName(path));
  if (unopened && !holdsTeam(folder))
    throw cannotOpen(
      `${relative(folder, unopened)} cannot be opened here: only .zip, .tar and .tar.gz can. Unpack it, and use its folder.`,
    );
  if (codeUnder(folder).length === 0) throw noTeamIn(folder, unpacker.seen);
  for (const { original } of documents) rmSync(join(folder, original), { force: true });

  const entry = loose.get(relative(folder, findEntry(folder)?.entry ?? folder));
  const { node } =
    entry ??
    parts.find(({ original }) => !original) ??
    parts.findLast(({ node }) => isArchiveName(node.name)) ??
    parts.find((part) => !documents.includes(part as LoosePart)) ??
    parts[0];
  return { source: folder, id: node.name, loose: entry !== undefined, notes };
}

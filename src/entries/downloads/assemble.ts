// Makes one team's folder of all that a student or group handed in.
import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type LoadError, refusal } from '../../common/errors.ts';
import { codeUnder, definesTeam, findEntry } from '../../pack/entry.ts';
import { peek } from '../../pack/folders.ts';
import { isTeamFile } from '../../pack/languages.ts';
import { filesOf, type Part, type Submission } from './layout.ts';
import { type FileNode, isZipName, type PlacedFile } from './tree.ts';
import { isDocument, type Unpacker, withoutLargeDocuments } from './unpack.ts';

const MOST_NAMED = 8;
/** Canvas adds -1, -2 and at last a UUID to a name that it has seen before. Browsers add " (1)". */
const COPY_MARK = /(?:-\d{1,2}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d+\))+(?=(\.[^.]*)?$)/;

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

const stemOf = (name: string) => name.replace(/\.[^.]*$/, '');

function isMentioned(name: string, code: readonly string[]): boolean {
  const stem = stemOf(name).replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  const mention = new RegExp(
    `(?:[/"']|\\b(?:import|from|source)\\s+(?:\\w+, *){0,20})${stem}(?![\\p{L}\\p{N}_-])`,
    'u',
  );
  return code.some((path) => mention.test(peek(path)));
}

/** Gives resubmitted files their own names back, the newest last. Returns each part by the name that it now has. */
function restoreNames(parts: readonly LoosePart[], folder: string, notes: string[]): Map<string, LoosePart> {
  const code = codeUnder(folder);
  const written = parts.filter(({ original }) => existsSync(join(folder, original)));
  const nameOf = ({ original }: LoosePart) => {
    const others = code.filter((path) => path !== join(folder, original));
    return isMentioned(original, others) ? original : original.replace(COPY_MARK, '') || original;
  };
  const named = written.map((part) => [nameOf(part), part] as const);
  const newest = new Map(named);
  for (const [name, part] of named) {
    const [path, winner] = [join(folder, part.original), newest.get(name) as LoosePart];
    // A team may work out the names of its data files, so those stay under both.
    const isData = !isTeamFile(path) && !isZipName(path);
    if (winner !== part && !isData) notes.push(`${winner.original} replaces ${part.original}.`);
    if (winner !== part && !isData) rmSync(path);
  }
  for (const [name, { original }] of newest) {
    const [from, to] = [join(folder, original), join(folder, name)];
    if (from !== to) (isTeamFile(from) || isZipName(from) ? renameSync : copyFileSync)(from, to);
  }
  return newest;
}

/** Of several loose files that are teams, one plays: the one with a usual name, or else the newest. */
function chooseTeam(loose: ReadonlyMap<string, LoosePart>, folder: string, notes: string[]): void {
  const teams = [...loose.keys()].filter((name) => definesTeam(join(folder, name)));
  if (teams.length < 2) return;
  const code = codeUnder(folder);
  const rivals = teams.filter(
    (name) =>
      !isMentioned(
        name,
        code.filter((path) => path !== join(folder, name)),
      ),
  );
  if (!findEntry(folder)) for (const name of rivals.slice(0, -1)) rmSync(join(folder, name));
  const entry = findEntry(folder)?.entry;
  if (entry) notes.push(`${teams.join(', ')} each define a team, and ${relative(folder, entry)} plays.`);
}

function noTeamAmong(names: readonly string[]): LoadError {
  if (names.length === 0) return refusal('no-team', 'no team was handed in: the submission is empty');
  const listed = names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ' and more' : '');
  const advice = names.some((name) => /\.(rar|7z|tar|t?gz|bz2|xz)$/i.test(name))
    ? 'The only archives that are unpacked are zips.'
    : 'Hand in the file or folder that passes `gridsoccer check`.';
  return refusal('no-team', `no team was handed in, only ${listed}. ${advice}`);
}

/** A folder on disk that needs nothing unpacked or left out is loaded where it is, as any team's folder is. */
function usableInPlace(parts: readonly Part[], files: readonly PlacedFile[]): string | undefined {
  const [{ node }] = parts;
  const isAsItIs =
    withoutLargeDocuments(files).length === files.length && !files.some(({ node }) => isZipName(node.name));
  const isUsable = parts.length === 1 && node.kind === 'folder' && node.path && isAsItIs;
  return isUsable && codeUnder(node.path).length > 0 ? node.path : undefined;
}

/**
 * `shared` are files that the instructor put beside the submissions, for loose files to import. Throws a
 * `LoadError` whose message is for the student.
 */
export async function assemble(
  submission: Submission,
  folder: string,
  unpacker: Unpacker,
  shared: readonly FileNode[],
): Promise<Assembled> {
  if (submission.parts.length === 0)
    throw refusal('archive', 'the download lacks the files of this submission');
  const parts = submission.parts.filter(
    ({ original }, index, all) =>
      !original || all.findLastIndex((other) => other.original === original) === index,
  );
  const files = filesOf(parts);
  const inPlace = usableInPlace(parts, files);
  if (inPlace) return { source: inPlace, id: parts[0].node.name, loose: false, notes: [] };

  const notes: string[] = [];
  const looseParts = parts.filter((part): part is LoosePart => part.original !== undefined);
  const isLooseDocument = (file: PlacedFile) =>
    isDocument(file) && looseParts.some(({ node }) => node === file.node);
  await unpacker.write(
    files.filter((file) => !isLooseDocument(file)),
    folder,
  );
  const loose = restoreNames(looseParts, folder, notes);
  await unpacker.expandZipsIn(folder);
  chooseTeam(loose, folder, notes);
  const code = codeUnder(folder);
  if (code.length === 0)
    throw noTeamAmong([...files.filter(isLooseDocument).map(({ parts }) => parts[0]), ...unpacker.seen]);
  const helpers = shared.filter(
    ({ name }) => loose.size > 0 && !existsSync(join(folder, name)) && isMentioned(name, code),
  );
  await unpacker.write(
    helpers.map((node) => ({ node, parts: [node.name] })),
    folder,
  );

  const entry = loose.get(relative(folder, findEntry(folder)?.entry ?? folder));
  const { node } =
    entry ??
    parts.find(({ original }) => !original) ??
    parts.findLast(({ node }) => isZipName(node.name)) ??
    parts[0];
  return { source: folder, id: node.name, loose: entry !== undefined, notes };
}

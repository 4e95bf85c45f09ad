// Takes the downloads among a run's arguments, and gives the files and folders that they enter.

import { lstatSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { LoadError } from '../../common/errors.ts';
import { groupBy } from '../../common/group.ts';
import { printable } from '../../game/text.ts';
import { codeUnder, findEntry } from '../../pack/entry.ts';
import { filesUnder, isInside } from '../../pack/folders.ts';
import { type Aliases, makePrivateFolder, PRIVATE } from '../aliases.ts';
import type { Arguments } from '../arguments.ts';
import type { Listed } from '../candidate.ts';
import { holdsTeam, holdsWrappedCode, type Unplayed } from '../class-folder.ts';
import { isSurelyMeant } from '../rivals.ts';
import type { OpenArchive } from './archive-tree.ts';
import { type Assembled, assemble } from './assemble.ts';
import { canvas } from './canvas.ts';
import { isArchiveName, isZipName, mayWrapCode } from './file-names.ts';
import { gradescope } from './gradescope.ts';
import { type Helper, isMentioned } from './helpers.ts';
import { filesOf, type Part, type Recognised, type Submission } from './layout.ts';
import { leagueSubmissions } from './league.ts';
import { DOWNLOAD_LIMITS } from './limits.ts';
import type { RosterMatcher } from './matching.ts';
import { moodle } from './moodle.ts';
import { recognise, unpackEach, wrappers } from './read.ts';
import type { Roster } from './roster.ts';
import {
  contentsOf,
  type FolderNode,
  filesAt,
  fingerprintOf,
  folderOnDisk,
  nodeOnDisk,
  type PlacedFile,
  type TreeNode,
} from './tree.ts';
import { Unpacker, type UnpackingTotal } from './unpack.ts';
import { openZip } from './zip.ts';

/** An argument that was recognised as a download. */
export interface Download {
  readonly path: string;
  /** Undefined for a plain zip. */
  readonly system: Recognised['system'] | undefined;
  /** For a plain zip, all that is at its top. */
  readonly submissions: number;
}

/** A submission, ready to be loaded or with the reason why it cannot be. */
export interface HandedIn
  extends Pick<
    Listed,
    'students' | 'alias' | 'fingerprint' | 'refusal' | 'notes' | 'others' | 'doubt' | 'beside' | 'inLeague'
  > {
  /** Where it is in the download. Its id comes from this. */
  readonly place: string;
  readonly source?: string;
  /** Whether its team is a file with the student's name before its own. */
  readonly loose?: boolean;
}

/** The part of a download that is no known student's, as a class folder. */
export interface Remainder {
  readonly folder: string;
  /** The names in it that count, if not all do. */
  readonly only?: ReadonlySet<string>;
  readonly refused: readonly Unplayed[];
  /** Whether it is all of a plain zip, which may be one team. */
  readonly isWhole: boolean;
}

interface TakenSubmission {
  readonly submission: Submission;
  readonly top: string;
  /** Its download's place among the arguments. */
  readonly position: number;
  readonly beside: string;
}

/** Beside a team, an archive that it does not name is a backup. */
function mayNeedUnpacking(place: string): boolean {
  try {
    if (!holdsWrappedCode(place)) return false;
    if (!lstatSync(place).isDirectory() || !holdsTeam(place)) return true;
    const isUsed = (path: string) => !isArchiveName(path) || isMentioned(basename(path), codeUnder(place));
    return !isSurelyMeant(findEntry(place)?.entry) || [...filesUnder(place)].filter(mayWrapCode).some(isUsed);
  } catch {
    // Loading it will say what cannot be read.
    return false;
  }
}

export class Intake {
  readonly downloads: Download[] = [];
  readonly warnings: string[] = [];
  readonly #paths: readonly string[];
  readonly #out: string;
  readonly #roster: Roster | undefined;
  readonly #total: UnpackingTotal;
  readonly #zips: OpenArchive[] = [];
  readonly #instructors: ReadonlySet<string>;
  readonly #partPaths = new Set<string | undefined>();
  #folders = 0;
  /** By owner. */
  readonly #pending = new Map<string, TakenSubmission>();

  /** The results folder must be locked. */
  constructor(
    { paths, out, roster }: Arguments,
    privateFiles: readonly string[],
    signal: AbortSignal | undefined,
  ) {
    this.#paths = paths;
    this.#out = out;
    this.#roster = roster;
    this.#instructors = new Set(privateFiles);
    this.#total = { bytes: 0, signal };
    rmSync(join(out, PRIVATE.unpacked), { recursive: true, force: true });
  }

  /** Takes the paths that are parts of a download, as a shell's `*` gives them. Returns the others. */
  async takeParts(paths: readonly string[]): Promise<string[]> {
    const taken = new Set<string | undefined>();
    for (const siblings of groupBy(paths, dirname)) {
      const contents = siblings.filter((path) => !lstatSync(path).isSymbolicLink()).map(nodeOnDisk);
      const folder = folderOnDisk(dirname(siblings[0]));
      // A whole download may be named as Canvas names a part: cs_101_2024_submissions.zip.
      const files = contents.filter(({ kind }) => kind === 'file');
      const mayBeCanvas = files.some(({ name }) => !isZipName(name)) ? files : [];
      const recognised =
        (await gradescope(contents, folder, this.#roster)) ??
        (await moodle(contents, folder, this.#roster)) ??
        (await canvas(mayBeCanvas, folder, this.#roster));
      if (!recognised) continue;
      this.#note(dirname(siblings[0]), dirname(siblings[0]), recognised);
      const others = new Set(recognised.others);
      for (const node of recognised.system === 'canvas' ? files : contents)
        if (!others.has(node)) taken.add(node.path);
    }
    return paths.filter((path) => !taken.has(path));
  }

  /** Undefined if this folder is no download. */
  async takeFolder(path: string): Promise<Remainder | undefined> {
    const submissions = await leagueSubmissions(path, this.#roster);
    const recognised = submissions
      ? { system: 'league' as const, submissions, others: [], top: folderOnDisk(path) }
      : await recognise(folderOnDisk(path, this.#out), this.#roster);
    if (!recognised) return undefined;
    const folder = recognised.top.path ?? path;
    this.#note(path, folder, recognised);
    return { folder, only: new Set(recognised.others.map(({ name }) => name)), refused: [], isWhole: false };
  }

  async takeZip(path: string): Promise<Remainder> {
    const zip = await openZip(path, printable(path), DOWNLOAD_LIMITS.listedNames);
    this.#zips.push(zip);
    const recognised = await recognise(zip.root, this.#roster);
    const others = recognised?.others ?? contentsOf([...wrappers(zip.root)].at(-1) as FolderNode);
    const folder = this.#newFolder(basename(path));
    if (recognised) this.#note(path, path, recognised, folder);
    else this.downloads.push({ path, system: undefined, submissions: others.length });
    return { folder, refused: await unpackEach(others, folder, this.#total), isWhole: !recognised };
  }

  /** Puts together each submission that has been taken. */
  async assembleAll(aliases: Aliases, matcher: RosterMatcher | undefined): Promise<HandedIn[]> {
    const all = [...this.#pending.values()].map(({ submission }) => submission);
    const aliasOf = aliases.ofSubmissions(all.filter(({ inLeague }) => !inLeague));
    const authorsOf = matcher?.authorsOfAll(all);
    const handedIn: HandedIn[] = [];
    for (const { submission, top, beside } of this.#pending.values()) {
      const { parts, doubt, inLeague } = submission;
      const { students = submission.students, others } = authorsOf?.get(submission) ?? {};
      const alias = inLeague?.alias ?? (aliasOf.get(submission) as string);
      const { id = parts[0]?.node.name, ...made } = await this.#assemble(
        submission,
        this.#unpackedIn(alias, 'submission'),
      );
      handedIn.push({
        place: join(top, submission.id ?? id),
        students: students.map((each) => ({ ...each, name: printable(each.name), id: printable(each.id) })),
        fingerprint: fingerprintOf(filesOf(parts)),
        ...{ others, alias, doubt, inLeague },
        // A league's teams play as they did there, with their own files alone.
        beside: inLeague ? undefined : beside,
        ...made,
      });
    }
    return handedIn;
  }

  /** Does for a file or folder on disk what would be done if it came in a download. Most need nothing. */
  async prepare(place: string): Promise<Pick<HandedIn, 'source' | 'refusal' | 'notes'>> {
    if (!mayNeedUnpacking(place)) return {};
    const node = this.#withoutInstructors(place);
    const part: Part = { node, original: node.kind === 'folder' ? undefined : node.name };
    const { id: _, ...made } = await this.#assemble({ parts: [part] }, this.#newFolder(node.name));
    return { source: made.source, refusal: made.refusal, notes: made.notes };
  }

  /** Whether a path on disk is a student's part of a download, the results, or the roster, the rubric or the like. */
  isPrivate(path: string): boolean {
    return this.#partPaths.has(path) || this.#instructors.has(path) || isInside(path, this.#out);
  }

  fingerprintAt(place: string): string {
    return fingerprintOf(filesAt(this.#withoutInstructors(place), []));
  }

  /** A team's folder with the instructor's helpers in `root`. One that is not ours is copied first. */
  async withHelpers(folder: string, root: string, helpers: readonly Helper[]): Promise<string> {
    const isOurs = isInside(this.#unpackedIn(), folder);
    const target = isOurs ? folder : this.#newFolder(basename(folder));
    const own = isOurs ? [] : [...filesAt(this.#withoutInstructors(folder), [])];
    const added = helpers.flatMap(({ path, files }) =>
      files.flatMap((file): PlacedFile[] => {
        const parts = join(relative(folder, root), relative(dirname(path), file)).split(sep);
        return [...filesAt(nodeOnDisk(file), parts)];
      }),
    );
    await new Unpacker(this.#total).write([...own, ...added], target);
    return target;
  }

  close(): void {
    for (const zip of this.#zips) zip.close();
  }

  async #assemble(
    submission: Pick<Submission, 'parts' | 'refusal'>,
    folder: string,
  ): Promise<Partial<Assembled & HandedIn>> {
    if (submission.refusal) return { refusal: submission.refusal };
    try {
      return await assemble(submission, folder, new Unpacker(this.#total));
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      return { refusal: error };
    }
  }

  /** An autograder's folder may hold the rubric and the results too. */
  #withoutInstructors(place: string): TreeNode {
    const isKept = ({ path = '' }: TreeNode) => path !== this.#out && !this.#instructors.has(path);
    const pruned = (node: TreeNode): TreeNode =>
      node.kind === 'folder' ? { ...node, children: () => node.children().filter(isKept).map(pruned) } : node;
    return pruned(nodeOnDisk(place));
  }

  #newFolder(name: string): string {
    return this.#unpackedIn(String(++this.#folders), name);
  }

  #unpackedIn(...names: string[]): string {
    makePrivateFolder(this.#out);
    return join(this.#out, PRIVATE.unpacked, ...names);
  }

  #note(path: string, top: string, { system, submissions, warnings = [] }: Recognised, beside = top): void {
    this.downloads.push({ path, system, submissions: submissions.length });
    this.warnings.push(...warnings);
    for (const { node } of submissions.flatMap(({ parts }) => parts)) this.#partPaths.add(node.path);
    const position = this.#paths.findLastIndex((given) => given === path || dirname(given) === path);
    for (const submission of submissions) this.#keepLater({ submission, top, position, beside });
  }

  #keepLater(next: TakenSubmission): void {
    const known = this.#pending.get(next.submission.owner) ?? next;
    const [earlier, later] = known.position > next.position ? [next, known] : [known, next];
    this.#pending.set(next.submission.owner, later);
    if (earlier === later) return;
    const names = later.submission.students.map(({ name }) => name).join(' and ');
    const [kept, dropped] = [later, earlier].map(({ top, submission }) => join(top, submission.id ?? ''));
    this.warnings.push(`${names} handed in twice: what is in ${kept} replaces what is in ${dropped}.`);
  }
}

// Takes the downloads among a run's arguments, and gives the files and folders that they enter.

import { lstatSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LoadError } from '../../common/errors.ts';
import { groupBy } from '../../common/group.ts';
import { printable } from '../../game/text.ts';
import { type Aliases, makePrivateFolder, PRIVATE } from '../aliases.ts';
import type { Arguments } from '../arguments.ts';
import { holdsTeam, type Unplayed } from '../class-folder.ts';
import { assemble } from './assemble.ts';
import { canvas } from './canvas.ts';
import { gradescope } from './gradescope.ts';
import type { Recognised, Submission } from './layout.ts';
import { DOWNLOAD_LIMITS } from './limits.ts';
import type { RosterMatcher } from './matching.ts';
import { moodle } from './moodle.ts';
import { recognise, unpackEach, wrappers } from './read.ts';
import type { Roster } from './roster.ts';
import type { Student, System } from './students.ts';
import { contentsOf, type FileNode, type FolderNode, folderOnDisk, isZipName, nodeOnDisk } from './tree.ts';
import { Unpacker, type UnpackingTotal } from './unpack.ts';
import { openZip, type Zip } from './zip.ts';

/** An argument that was recognised as a download. */
export interface Download {
  readonly path: string;
  /** Undefined for a plain zip. */
  readonly system: System | undefined;
  /** For a plain zip, all that is at its top. */
  readonly submissions: number;
}

/** A submission, ready to be loaded or with the reason why it cannot be. */
export interface HandedIn {
  /** Where it is in the download. Its id comes from this. */
  readonly place: string;
  readonly students: readonly Student[];
  readonly alias: string;
  readonly source?: string;
  readonly refusal?: LoadError;
  /** Whether its team is a file with the student's name before its own. */
  readonly loose?: boolean;
  readonly notes?: readonly string[];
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
  readonly shared: readonly FileNode[];
}

export class Intake {
  readonly downloads: Download[] = [];
  readonly warnings: string[] = [];
  readonly #paths: readonly string[];
  readonly #out: string;
  readonly #roster: Roster | undefined;
  readonly #total: UnpackingTotal;
  readonly #zips: Zip[] = [];
  /** By owner. */
  readonly #pending = new Map<string, TakenSubmission>();

  /** The results folder must be locked. */
  constructor({ paths, out, roster }: Arguments, signal: AbortSignal | undefined) {
    this.#paths = paths;
    this.#out = out;
    this.#roster = roster;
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
      for (const node of recognised.system === 'canvas' ? files : contents)
        if (!recognised.others.includes(node)) taken.add(node.path);
    }
    return paths.filter((path) => !taken.has(path));
  }

  /** Undefined if this folder is no download. */
  async takeFolder(path: string): Promise<Remainder | undefined> {
    const recognised = await recognise(folderOnDisk(path, this.#out), this.#roster);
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
    if (recognised) this.#note(path, path, recognised);
    else this.downloads.push({ path, system: undefined, submissions: others.length });
    const folder = this.#unpackedIn(String(this.#zips.length), basename(path));
    return { folder, refused: await unpackEach(others, folder, this.#total), isWhole: !recognised };
  }

  /** Puts together each submission that has been taken. */
  async assembleAll(aliases: Aliases, matcher: RosterMatcher | undefined): Promise<HandedIn[]> {
    const all = [...this.#pending.values()].map(({ submission }) => submission);
    const handedIn: HandedIn[] = [];
    for (const { submission, top, shared } of this.#pending.values()) {
      const alias = aliases.of(submission.owner);
      const students = (matcher?.studentsOf(submission, all) ?? submission.students).map((student) => ({
        ...student,
        name: printable(student.name),
        id: printable(student.id),
      }));
      const placeOf = (id: string) => join(top, submission.id ?? id);
      try {
        const folder = this.#unpackedIn(alias, 'submission');
        const { id, ...assembled } = await assemble(submission, folder, new Unpacker(this.#total), shared);
        handedIn.push({ place: placeOf(id), students, alias, ...assembled });
      } catch (error) {
        if (!(error instanceof LoadError)) throw error;
        const place = placeOf(submission.parts[0]?.node.name);
        handedIn.push({ place, students, alias, refusal: error });
      }
    }
    return handedIn;
  }

  close(): void {
    for (const zip of this.#zips) zip.close();
  }

  #unpackedIn(...names: string[]): string {
    makePrivateFolder(this.#out);
    return join(this.#out, PRIVATE.unpacked, ...names);
  }

  #note(path: string, top: string, { system, submissions, others, warnings = [] }: Recognised): void {
    this.downloads.push({ path, system, submissions: submissions.length });
    this.warnings.push(...warnings);
    const shared = others.filter(
      (node): node is FileNode => node.kind === 'file' && !!node.path && !holdsTeam(node.path),
    );
    const position = this.#paths.findLastIndex((given) => given === path || dirname(given) === path);
    for (const submission of submissions) this.#keepLater({ submission, top, position, shared });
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

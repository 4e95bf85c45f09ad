// A lone file may import its neighbours, but in a class folder some of those are other people's teams.
import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { refusal } from '../common/errors.ts';
import { mapBy } from '../common/group.ts';
import { findEntry } from '../pack/entry.ts';
import { endingOf, isFile, isInside } from '../pack/folders.ts';
import { isTeamFile } from '../pack/languages.ts';
import { isNotebook } from '../pack/notebook/cells.ts';
import { isNeverBrought } from '../pack/program/data-files.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { findPython } from '../runtime/program/python.ts';
import type { Candidate } from './candidate.ts';
import { holdsTeam } from './class-folder.ts';

/** The file or folder that is a candidate's own. A built-in team or a link has none. */
function placeOf({ source, argument }: Candidate): string | undefined {
  const file = argument.kind === 'path' ? lstatSync(source, { throwIfNoEntry: false }) : undefined;
  return file && !file.isSymbolicLink() ? realpathSync(source) : undefined;
}

function entryIn(place: string): string | undefined {
  try {
    return statSync(place).isDirectory() ? findEntry(place)?.entry : place;
  } catch {
    return undefined;
  }
}

/** The path, and each folder above it. */
const upFrom = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))];

export class Ownership {
  readonly #places: ReadonlyMap<Candidate, string>;
  readonly #byPlace: ReadonlyMap<string, Candidate[]>;
  readonly #byFolder: ReadonlyMap<string, string[]>;
  readonly #private: ReadonlySet<string>;
  readonly #out: string;

  constructor(candidates: readonly Candidate[], privateFiles: readonly string[], out: string) {
    const places = candidates.map((candidate) => [candidate, placeOf(candidate)] as const);
    this.#places = new Map(places.flatMap(([candidate, place]) => (place ? [[candidate, place]] : [])));
    this.#byPlace = mapBy(this.#places.keys(), (candidate) => [this.#places.get(candidate) as string]);
    this.#byFolder = mapBy(this.#byPlace.keys(), (place) => [dirname(place)]);
    this.#out = realpathSync(out);
    this.#private = new Set([
      this.#out,
      ...privateFiles.filter(existsSync).map((path) => realpathSync(path)),
    ]);
  }

  /** The path and the folders above it, as far as they do not hold the team's own place. */
  #apartFrom(own: string | undefined, path: string): string[] {
    const above = new Set(own ? upFrom(own) : []);
    return upFrom(path).filter((each) => !above.has(each));
  }

  /**
   * Whether a path is the instructor's, or in another entry, which must then not stand in for the module that
   * was meant. Even a broken entry must not hide one of Python's own modules.
   */
  isForeignTo(candidate: Candidate, path: string): boolean {
    const apart = this.#apartFrom(this.#places.get(candidate), path);
    if (apart.some((each) => this.#private.has(each))) return true;
    const place = apart.findLast((each) => this.#byPlace.has(each));
    if (!place) return false;
    const isPython = endingOf(candidate.source) === '.py' || isNotebook(candidate.source);
    return holdsTeam(place) || (isPython && findPython().modules.includes(basename(place, '.py')));
  }

  /** Whether a file is data that lies among several students' lone files, and so could be any of theirs. */
  isDisputed(candidate: Candidate, path: string): boolean {
    const own = this.#places.get(candidate);
    if (!own || !(endingOf(own) === '.py' || isNotebook(own)) || isInside(own, path)) return false;
    const isShared = () =>
      this.#byFolder.get(dirname(own))?.some((other) => other !== own && holdsTeam(other));
    const isData = isFile(path) && !isTeamFile(path) && !isNeverBrought(path);
    return candidate.submitted && isData && Boolean(isShared());
  }

  /** Whether a candidate that did not load is only this team's helper: its entry file, if any, is imported. */
  #isHelperOf({ files }: PackedTeam, candidate: Candidate): boolean {
    const place = this.#places.get(candidate);
    if (!place || !candidate.submitted || !files.some((file) => isInside(place, file))) return false;
    const entry = entryIn(place);
    return entry === undefined || files.includes(entry);
  }

  helpersOf(team: PackedTeam, failed: ReadonlySet<Candidate>): Candidate[] {
    return team.files
      .flatMap((file) => this.#apartFrom(team.files[0], file))
      .flatMap((place) => this.#byPlace.get(place) ?? [])
      .filter((other) => failed.has(other) && this.#isHelperOf(team, other));
  }

  /** Throws a `LoadError` if a team has taken the instructor's files, or those of a candidate that is not its helper. */
  check(team: PackedTeam, failed: ReadonlySet<Candidate>): void {
    const { root, files } = team;
    if (!root) return;
    for (const taken of files.slice(1)) {
      const apart = this.#apartFrom(files[0], taken);
      const otherEntry = apart
        .flatMap((place) => this.#byPlace.get(place) ?? [])
        .find((other) => !failed.has(other) || !this.#isHelperOf(team, other))?.id;
      if (!otherEntry && !apart.some((each) => this.#private.has(each))) continue;
      const file = relative(root, taken);
      const owner = otherEntry
        ? `the entry ${otherEntry}`
        : apart.includes(this.#out)
          ? 'the results'
          : 'the instructor';
      throw refusal('foreign-file', `it imports ${file}, which belongs to ${owner}`, { file, otherEntry });
    }
  }
}

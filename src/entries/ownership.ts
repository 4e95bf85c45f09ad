// A lone file may import its neighbours, but in a class folder some of those are other people's teams.
import { lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { refusal } from '../common/errors.ts';
import { findEntry } from '../pack/entry.ts';
import { endingOf, isInside } from '../pack/folders.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { findPython } from '../runtime/program/python.ts';
import type { Candidate } from './candidates.ts';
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

export class Ownership {
  readonly #places: ReadonlyMap<Candidate, string>;
  readonly #out: string;

  constructor(candidates: readonly Candidate[], out: string) {
    const places = candidates.map((candidate) => [candidate, placeOf(candidate)] as const);
    this.#places = new Map(places.flatMap(([candidate, place]) => (place ? [[candidate, place]] : [])));
    this.#out = realpathSync(out);
  }

  /**
   * Whether a path is in another entry, which must then not stand in for the module that was meant. Even a
   * broken entry must not hide one of Python's own modules.
   */
  isForeignTo(candidate: Candidate, path: string): boolean {
    const own = this.#places.get(candidate);
    const place = [...this.#places.values()].find(
      (other) => isInside(other, path) && !(own && isInside(other, own)),
    );
    if (!place) return false;
    const isPython = endingOf(candidate.source) === '.py';
    return holdsTeam(place) || (isPython && findPython().modules.includes(basename(place, '.py')));
  }

  /** Whether a candidate that did not load is only this team's helper: its entry file, if any, is imported. */
  isHelperOf({ files }: PackedTeam, candidate: Candidate): boolean {
    const place = this.#places.get(candidate);
    if (!place || !candidate.submitted || !files.some((file) => isInside(place, file))) return false;
    const entry = entryIn(place);
    return entry === undefined || files.includes(entry);
  }

  /** Throws a `LoadError` if a team has taken files from the results, or from a candidate that is not its helper. */
  check(team: PackedTeam, failed: ReadonlySet<Candidate>): void {
    const { root, files } = team;
    if (!root || files.length === 1) return;
    const owners = [...this.#places]
      .filter(([other]) => !failed.has(other) || !this.isHelperOf(team, other))
      .map(([other, place]) => ({ place, otherEntry: other.id }));
    for (const { place, otherEntry } of [...owners, { place: this.#out, otherEntry: undefined }]) {
      const taken = isInside(place, files[0]) ? undefined : files.find((file) => isInside(place, file));
      if (!taken) continue;
      const [file, owner] = [relative(root, taken), otherEntry ? `the entry ${otherEntry}` : 'the results'];
      throw refusal('foreign-file', `it imports ${file}, which belongs to ${owner}`, { file, otherEntry });
    }
  }
}

import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { refusal } from '../common/errors.ts';
import { isInside, MAX_TEAM_BYTES, MAX_TEAM_FILES } from './folders.ts';
import { codeOnly, isNotebook } from './notebook/cells.ts';

export function hashOfFiles(files: readonly (readonly [name: string, content: Buffer])[]): string {
  const hash = createHash('sha256');
  for (const [name, content] of files) hash.update(`${name}\0${content.length}\0`).update(content);
  return hash.digest('hex');
}

/** Where a team is. Every path is absolute, with no links in it. */
export interface TeamPlace {
  readonly entry: string;
  /** The folder from which its files are named. */
  readonly root: string;
  /** The folder that was handed in, which is the root or holds it. A lone file has none. */
  readonly folder?: string;
  /** Whether a path is somebody else's, such as another entry or the roster, and so no part of this team. */
  readonly isForeign?: (path: string) => boolean;
  /** The class that plays, of several in a file of Python. */
  readonly teamClass?: string;
}

/**
 * The only way in which a team's files are read for packing. It keeps to the team's folder, because a
 * loader that followed any import or link would read other people's files on the team's behalf.
 */
export class TeamSources {
  readonly root: string;
  readonly entry: string;
  /** Whether the team is a whole folder, and not one file with what it imports. */
  readonly isFolder: boolean;
  readonly isForeign: (path: string) => boolean;
  readonly teamClass: string | undefined;
  /** A folder's files that were too much for a team. */
  leftOut: ReadonlySet<string> = new Set();
  /** As in `PackedTeam`. */
  doubt: string | undefined;
  /** As in `PackedTeam`. */
  lackingData: string | undefined;
  readonly #boundary: string;
  readonly #contents = new Map<string, Buffer>();
  #bytes = 0;

  constructor({ entry, root, folder, isForeign = () => false, teamClass }: TeamPlace) {
    this.root = root;
    this.entry = entry;
    this.isFolder = folder !== undefined;
    this.isForeign = isForeign;
    this.teamClass = teamClass;
    this.#boundary = folder ?? root;
    this.read(entry);
  }

  /** A file's path from the root, written the same way on every system. */
  nameOf(path: string): string {
    return relative(this.root, path).split(sep).join('/');
  }

  hasRoomFor(bytes: number): boolean {
    return this.#bytes + bytes <= MAX_TEAM_BYTES && this.#contents.size < MAX_TEAM_FILES;
  }

  read(path: string): Buffer {
    const known = this.#contents.get(path);
    if (known) return known;
    const name = this.nameOf(path);
    const about = { file: name };
    if (!isInside(this.#boundary, realpathSync(path))) {
      throw refusal('foreign-file', `${name} is outside the team's folder. Move or copy it inside.`, about);
    }
    const file = statSync(path);
    if (!file.isFile()) throw refusal('unreadable', `${name} is not an ordinary file`, about);
    const code = path === this.entry && isNotebook(path) ? codeOnly(path, name) : undefined;
    if (!this.hasRoomFor(code?.length ?? file.size)) {
      const limit = `${MAX_TEAM_BYTES / 1e6} MB in ${MAX_TEAM_FILES} files`;
      throw refusal('too-large', `${name} takes the team past its limit of ${limit}`, about);
    }
    const content = code ?? readFileSync(path);
    this.#bytes += content.length;
    this.#contents.set(path, content);
    return content;
  }

  readText(path: string): string {
    return new TextDecoder().decode(this.read(path));
  }

  /** All that were read, the entry file first. */
  get files(): string[] {
    return [this.entry, ...[...this.#contents.keys()].slice(1).sort()];
  }

  /** The names of those that are source code, and are not in UTF-8. */
  misencoded(isSource: (path: string) => boolean): string[] {
    return this.files
      .filter((path) => isSource(path) && !isUtf8(this.read(path)))
      .map((path) => this.nameOf(path));
  }

  get hash(): string {
    return hashOfFiles(this.files.map((path) => [this.nameOf(path), this.read(path)]));
  }
}

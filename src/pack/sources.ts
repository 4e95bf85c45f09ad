import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { LoadError } from '../common/errors.ts';

export const MAX_TEAM_BYTES = 10_000_000;
const MAX_TEAM_FILES = 500;

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** What editors, archivers, package managers and `new` leave among people's files. */
export function isLitter(name: string): boolean {
  return /^[.#~]|~$|^(__MACOSX|__pycache__|node_modules|gridsoccer\.py)$|\.d\.[cm]?ts$|\.(bak|orig|swp|tmp)$/i.test(
    name,
  );
}

/**
 * The only way in which a host reads a team's files. It keeps to the team's folder, because a loader
 * that followed any import or link would read other people's files on the team's behalf.
 */
export class TeamSources {
  /** Both are absolute, with no links in them. */
  readonly root: string;
  readonly entry: string;
  /** Whether the team is the whole of its root, and not one file there with what it imports. */
  readonly isFolder: boolean;
  readonly #contents = new Map<string, Buffer>();
  #bytes = 0;

  constructor(root: string, entry: string, isFolder: boolean) {
    this.root = root;
    this.entry = entry;
    this.isFolder = isFolder;
    this.read(entry);
  }

  /** A file's path from the root, written the same way on every system. */
  nameOf(path: string): string {
    return relative(this.root, path).split(sep).join('/');
  }

  read(path: string): Buffer {
    const known = this.#contents.get(path);
    if (known) return known;
    const name = this.nameOf(path);
    if (!isInside(this.root, realpathSync(path))) {
      throw new LoadError(`${name} is outside the team's folder. Move or copy it inside.`);
    }
    const file = statSync(path);
    if (!file.isFile()) throw new LoadError(`${name} is not an ordinary file`);
    this.#bytes += file.size;
    if (this.#bytes > MAX_TEAM_BYTES || this.#contents.size === MAX_TEAM_FILES) {
      const limit = `${MAX_TEAM_BYTES / 1e6} MB in ${MAX_TEAM_FILES} files`;
      throw new LoadError(`${name} takes the team past its limit of ${limit}`);
    }
    const content = readFileSync(path);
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

  get hash(): string {
    const hash = createHash('sha256');
    for (const path of this.files) {
      const content = this.read(path);
      hash.update(`${this.nameOf(path)}\0${content.length}\0`).update(content);
    }
    return hash.digest('hex');
  }
}

import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeWhole } from './output.ts';

export const stagingFor = (folder: string): string => `${folder}.partial`;

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    // The folder may be a link to a web server's disk.
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    copyFileSync(from, to);
  }
}

/**
 * A folder whose new files wait beside it until all are ready. They are moved in one by one, so that what its
 * owner keeps there, such as a repository, stays. Files that a stopped run left waiting are there for the next.
 */
export class StagedFolder {
  readonly path: string;
  readonly #staging: string;

  constructor(path: string) {
    this.path = path;
    this.#staging = stagingFor(path);
  }

  /** The newest text of a file, if there is one. */
  read(name: string): string | undefined {
    const path = [join(this.#staging, name), join(this.path, name)].find(existsSync);
    return path && readFileSync(path, 'utf8');
  }

  write(name: string, text: string): void {
    writeWhole(join(this.#staging, name), [text]);
  }

  /** Moves these files in, in order, and drops the rest. It is synchronous, so Ctrl-C is heard before or after. */
  commit(names: Iterable<string>): void {
    for (const name of names) {
      const staged = join(this.#staging, name);
      if (existsSync(staged)) move(staged, join(this.path, name));
    }
    rmSync(this.#staging, { recursive: true, force: true });
  }
}

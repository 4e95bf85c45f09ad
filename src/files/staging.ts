import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { removeAllBut } from './generated.ts';
import { moveOutput, writeOutput } from './output.ts';

export const stagingFor = (folder: string): string => `${folder}.partial`;

/** Whatever else has been put there stays, and so does its folder. */
function clear(folder: string): void {
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  removeAllBut(folder, new Set());
  for (const name of readdirSync(folder)) clear(join(folder, name));
  if (readdirSync(folder).length === 0) rmdirSync(folder);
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
    writeOutput(join(this.#staging, name), text, { sync: false });
  }

  /** Moves these files in, in order, and drops the rest. It is synchronous, so Ctrl-C is heard before or after. */
  commit(names: Iterable<string>): void {
    for (const name of names) {
      const staged = join(this.#staging, name);
      if (existsSync(staged)) moveOutput(staged, join(this.path, name));
    }
    clear(this.#staging);
  }
}

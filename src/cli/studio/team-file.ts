import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { cannotLoad, LoadError } from '../../common/errors.ts';
import { namesIn } from '../../pack/folders.ts';
import { packTeam } from '../../pack/pack.ts';
import type { PackedTeam } from '../../pack/team-code.ts';

/**
 * A broken team, or one that is a process, may be waiting for a file that is not there yet. So it is read
 * again whether or not a save was seen. The wait grows with the time that a try takes, which for a compiler
 * is seconds.
 */
const RETRY = { leastMs: 1000, timesTheTry: 10 };

/** Changes when the file is written, replaced by a rename, removed or brought back. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
  } catch {
    return 'missing';
  }
}

/** A folder counts as what is in it, less the litter that editors and interpreters leave there. */
function filesAt(path: string): string[] {
  try {
    return namesIn(path).map((name) => resolve(path, name));
  } catch {
    return [resolve(path)];
  }
}

export interface Reading {
  readonly revision: string;
  readonly team: PackedTeam | LoadError;
}

/** A team that was named on the command line, read again whenever one of its files has been saved. */
export class TeamFile {
  readonly path: string;
  #files: readonly string[] = [];
  #stamp = '';
  #retryAt = Infinity;
  #team: PackedTeam | LoadError | undefined;
  #reading: Promise<Reading> | undefined;

  constructor(path: string) {
    this.path = path;
  }

  /** The team as it is on disk now. Those who ask while it is being read share the answer. */
  read(): Promise<Reading> {
    this.#reading ??= this.#catchUp().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  #currentStamp(): string {
    return [...new Set([...filesAt(this.path), ...this.#files])].map(stampOf).join();
  }

  async #catchUp(): Promise<Reading> {
    // A loop, because a save may come while the files are being read.
    while (!this.#team || this.#stamp !== this.#currentStamp() || Date.now() >= this.#retryAt) {
      this.#stamp = this.#currentStamp();
      const startedAt = Date.now();
      this.#team = await this.#pack();
      const waitMs = Math.max(RETRY.leastMs, RETRY.timesTheTry * (Date.now() - startedAt));
      const mayLackAFile = this.#team instanceof LoadError || this.#team.code.kind === 'program';
      this.#retryAt = mayLackAFile ? Date.now() + waitMs : Infinity;
    }
    const team = this.#team;
    return { team, revision: `${this.#stamp} ${team instanceof LoadError ? team.message : team.hash}` };
  }

  async #pack(): Promise<PackedTeam | LoadError> {
    try {
      const team = await packTeam(this.path);
      this.#files = team.files;
      return team;
    } catch (error) {
      if (error instanceof LoadError) return cannotLoad(this.path, error) as LoadError;
      throw error;
    }
  }
}

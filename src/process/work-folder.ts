import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { LoadError } from '../common/errors.ts';
import type { ProgramFile } from '../pack/team-code.ts';

export function removeSnapshot(folder: string | undefined): void {
  if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** Writes a team's files, as they were when it was packed, to a new temporary folder. */
export function writeSnapshot(files: readonly ProgramFile[]): string {
  let folder: string | undefined;
  try {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'gridsoccer-')));
    for (const { name, base64, executable } of files) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, base64, { encoding: 'base64', mode: executable ? 0o500 : 0o400 });
    }
    return folder;
  } catch (error) {
    removeSnapshot(folder);
    throw new LoadError(`its files cannot be copied to a temporary folder: ${(error as Error).message}`);
  }
}

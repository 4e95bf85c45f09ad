import { lstatSync } from 'node:fs';
import { OutputError, writeOutput } from '../files/output.ts';

/** A link counts, even if it leads nowhere. */
export function isTaken(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

/** Takes each file's path and text. It writes nothing if any of them is there already. */
export function writeNewFiles(files: readonly (readonly [path: string, text: string])[]): void {
  const taken = files.find(([path]) => isTaken(path));
  if (taken) throw new OutputError(taken[0], 'it exists already, and new never overwrites');
  for (const [path, text] of files)
    writeOutput(path, text, { mode: text.startsWith('#!') ? 0o777 : 0o666, sync: false });
}

import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  unlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes a file whole or not at all, so that a kill or a full disk leaves the last good one. */
export function writeWhole(path: string, pieces: Iterable<string>): void {
  const partial = `${path}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(partial, 'w');
  try {
    try {
      for (const piece of pieces) appendFileSync(file, piece);
    } finally {
      closeSync(file);
    }
    renameSync(partial, path);
  } finally {
    if (existsSync(partial)) unlinkSync(partial);
  }
}

/** Removes what earlier runs generated in a folder and this one did not. */
export function removeAllBut(folder: string, names: ReadonlySet<string>): void {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    if (!names.has(name) && /-[0-9a-f]{10}\.(html|js)$/.test(name)) unlinkSync(join(folder, name));
  }
}

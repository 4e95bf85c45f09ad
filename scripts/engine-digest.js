// A digest of all the source that could change a game or what travels on a queue. A run and its workers compare it.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = [
  ...['game', 'kit', 'teams', 'process', 'runtime', 'judge', 'queue'].map((part) => `src/${part}`),
  'runners',
  'python/gridsoccer',
];
/** Python's caches, and what editors and file managers leave. */
const NOT_SOURCE = /(^|\/)(\.|__pycache__\/)|~$/;

/** It is the same on every system, whatever its separator of paths or its line ends. */
export function engineDigest(root = '.') {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map(
      (name) => `${folder}/${name.replaceAll('\\', '/')}`,
    ),
  ).filter((path) => !NOT_SOURCE.test(path) && statSync(join(root, path)).isFile());
  const hash = createHash('sha256');
  for (const path of files.sort())
    hash.update(`${path}\0${readFileSync(join(root, path), 'latin1').replaceAll('\r\n', '\n')}\0`);
  return hash.digest('hex').slice(0, 12);
}

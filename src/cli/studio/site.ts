// The studio's own files, which are the same served or hosted.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../common/errors.ts';

export const SITE_TYPES: ReadonlyMap<string, string> = new Map([
  ['index.html', 'text/html'],
  ['studio.js', 'text/javascript'],
  ['python.js', 'text/javascript'],
  ['studio.css', 'text/css'],
  ['icon.svg', 'image/svg+xml'],
  ['licences.txt', 'text/plain'],
]);

export const readSiteFile = (name: string): string =>
  readFileSync(new URL(`../../web/${name}`, import.meta.url), 'utf8');

export function writeSite(folder: string): void {
  const index = join(folder, 'index.html');
  try {
    if (existsSync(index) && !readFileSync(index, 'utf8').includes('<title>gridsoccer studio</title>')) {
      throw new Error("it has an index.html that is not the studio's. Choose a folder of its own.");
    }
    mkdirSync(folder, { recursive: true });
    for (const name of SITE_TYPES.keys()) writeFileSync(join(folder, name), readSiteFile(name));
  } catch (error) {
    throw new UsageError(`cannot write the studio to ${folder}: ${(error as Error).message}`);
  }
}

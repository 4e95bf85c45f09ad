// The studio's own files, which are the same served or hosted.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { UsageError } from '../../common/errors.ts';
import { packagePath, packageText } from '../../common/paths.ts';

export const SITE_TYPES: ReadonlyMap<string, string> = new Map([
  ['index.html', 'text/html'],
  ['studio.js', 'text/javascript'],
  ['compiler.js', 'text/javascript'],
  ['checker.js', 'text/javascript'],
  ['python.js', 'text/javascript'],
  ['studio.css', 'text/css'],
  ['icon.svg', 'image/svg+xml'],
  ['licences.txt', 'text/plain'],
]);

/** The wheel already holds the compiler at this path, so its compiler.js has the path in place of a second copy. */
export const WHEEL_COMPILER = 'node_modules/esbuild/esbuild.wasm';

let packedCompiler: string | undefined;

export function readSiteFile(name: string): string {
  const text = packageText(`dist/web/${name}`);
  if (name !== 'compiler.js') return text;
  return text.replace(WHEEL_COMPILER, () => {
    packedCompiler ??= gzipSync(readFileSync(packagePath(WHEEL_COMPILER))).toString('base64');
    return packedCompiler;
  });
}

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

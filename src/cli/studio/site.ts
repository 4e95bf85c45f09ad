// The studio's own files, which are the same served or hosted.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packagePath, packageText } from '../../common/paths.ts';
import { checkOutput, writeOutput } from '../../files/output.ts';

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

/** The other files carry no mark, so they are the studio's only if index.html is. It is written first. */
export function writeSite(folder: string): void {
  const names = [...SITE_TYPES.keys()];
  const index = join(folder, 'index.html');
  checkOutput(index, 'studio');
  const isRewrite = existsSync(index) && statSync(index).size > 0;
  if (!isRewrite) for (const name of names) checkOutput(join(folder, name), 'studio');
  for (const name of names) writeOutput(join(folder, name), readSiteFile(name));
}

// Writes the two scripts that the studio loads for a team in TypeScript: the compiler and the type checker.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import ts from 'typescript-js';
import { bundleScript, packFile } from './web-bundles.js';

const read = (path) => readFileSync(path, 'utf8');

export function compilerScript(wasm = packFile('node_modules/esbuild-wasm/esbuild.wasm')) {
  return bundleScript({
    wasm,
    library: read('dist/bundles/library.js'),
    teams: read('dist/bundles/teams.js'),
  });
}

/** The text of these files and of all that they name, by path. */
function readAll(paths, namedIn) {
  const found = new Set(paths);
  const texts = [];
  for (const path of found) {
    const text = read(path);
    texts.push([path, text]);
    for (const name of namedIn(ts.preProcessFile(text))) found.add(posix.join(posix.dirname(path), name));
  }
  return texts;
}

/** The declarations of the language and of the package, by the paths that src/web/script/program.ts expects. */
export function declarationFiles() {
  const ours = readAll(['dist/index.d.ts', 'dist/kit/index.d.ts'], ({ importedFiles }) =>
    importedFiles
      .filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => fileName.replace(/\.[jt]s$/, '.d.ts')),
  );
  const newest = createRequire(import.meta.url).resolve('typescript-js/lib/lib.es2023.d.ts');
  const standard = readAll([newest.replaceAll('\\', '/')], ({ libReferenceDirectives }) =>
    libReferenceDirectives.map(({ fileName }) => `lib.${fileName}.d.ts`),
  );
  return Object.fromEntries([
    ...ours.map(([path, text]) => [`/${path}`, text]),
    ...standard.map(([path, text]) => [`/${posix.basename(path)}`, text]),
  ]);
}

/** `bundle` takes esbuild's options, and resolves to the script. */
export async function checkerScript(bundle) {
  const workerScript = await bundle({ entryPoints: ['src/web/script/checker-worker.ts'], write: false });
  return bundleScript({ workerScript, declarations: declarationFiles() });
}

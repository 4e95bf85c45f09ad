// Writes python.js, which the studio loads when Python is chosen: Pyodide, our modules and their worker.
import { readdirSync, readFileSync } from 'node:fs';
import { bundleScript, packFile } from './web-bundles.js';

const PYODIDE = 'node_modules/pyodide';
const { info } = JSON.parse(readFileSync(`${PYODIDE}/pyodide-lock.json`, 'utf8'));

export const PYTHON_VERSION = info.python.replace(/\.\d+$/, '');

/** The rest of the package starts processes, which a browser cannot. */
const SHIPPED_MODULES = {
  python: /^gridsoccer\/(__init__|_api|_types|_contract|_params|kit\/.*)\.py$/,
  'runners/python': /^(studio|_gridsoccer\/.*)\.py$/,
};

/** Their text, by their paths from a folder on `sys.path`. */
export function pythonModules() {
  const modules = Object.entries(SHIPPED_MODULES).flatMap(([folder, shipped]) =>
    readdirSync(folder, { recursive: true })
      .map((path) => path.replaceAll('\\', '/'))
      .filter((path) => shipped.test(path))
      .sort()
      .map((path) => [path, readFileSync(`${folder}/${path}`, 'utf8')]),
  );
  return Object.fromEntries(modules);
}

/** Pyodide's package has no licence file, so the texts are kept here. */
export function pyodideLicence() {
  const { version } = JSON.parse(readFileSync(`${PYODIDE}/package.json`, 'utf8'));
  const text = (name) => readFileSync(`src/web/python/licences/${name}.txt`, 'utf8');
  return `python.js holds Pyodide ${version}, minified and otherwise unchanged.
Its source is at https://github.com/pyodide/pyodide/tree/${version}.
It is built with Emscripten (MIT, as above; Copyright (c) 2010-2014 Emscripten authors) and musl (MIT):
https://github.com/emscripten-core/emscripten/blob/main/LICENSE

${text('pyodide')}

Python ${info.python} (PSF-2.0), which is part of Pyodide
The notices of the software that Python includes are at https://docs.python.org/${PYTHON_VERSION}/license.html.

${text('python')}`;
}

/** `bundle` takes esbuild's options, and resolves to the script. */
export async function pythonScript(bundle) {
  const workerScript = await bundle({
    entryPoints: ['src/web/python/worker.ts'],
    write: false,
    // Pyodide imports these only under Node.
    external: ['node:*', 'ws'],
    define: { 'import.meta.url': '""', PYODIDE_LOCKFILE: JSON.stringify({ info, packages: {} }) },
    logOverride: { 'direct-eval': 'silent' },
  });
  const pack = (name) => [name, packFile(`${PYODIDE}/${name}`)];
  const pyodideFiles = Object.fromEntries(['pyodide.asm.wasm', 'python_stdlib.zip'].map(pack));
  return bundleScript({ workerScript, pyodideFiles, modules: pythonModules() });
}

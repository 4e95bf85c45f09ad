// Starts Pyodide in a worker that has no network.
import { loadPyodide, type PyodideAPI } from 'pyodide';
import createPyodideModule from 'pyodide/pyodide.asm.mjs';
import { checkWebAssembly, unpack } from '../sandbox/packed.ts';
import type { PythonFiles } from './messages.ts';

/** The team's working directory. */
export const TEAM_FOLDER = '/team';
const MODULES_FOLDER = '/gridsoccer';

export async function startPyodide({ pyodideFiles, modules }: PythonFiles): Promise<PyodideAPI> {
  checkWebAssembly();
  // Pyodide can only be given its files through `fetch`.
  self.fetch = async (url) => {
    const name = String(url).replace(/.*\//, '');
    return unpack(name, pyodideFiles[name]);
  };
  // Python's sockets are built on WebSocket. Without it they fail at once, as they do under the judge.
  // Without importScripts, Pyodide takes this for a module worker, which is the only kind that it accepts.
  Object.assign(self, { WebSocket: undefined, importScripts: undefined });

  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: 'https://pyodide.invalid/',
    lockFileContents: PYODIDE_LOCKFILE,
    jsglobals: Object.create(null),
    env: { HOME: TEAM_FOLDER, PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1', PYTHONPATH: MODULES_FOLDER },
    stdin: () => null,
  });
  for (const [path, text] of Object.entries(modules)) {
    pyodide.FS.mkdirTree(`${MODULES_FOLDER}/${path}`.replace(/\/[^/]*$/, ''));
    pyodide.FS.writeFile(`${MODULES_FOLDER}/${path}`, text);
  }
  pyodide.runPython('import importlib; importlib.invalidate_caches()');
  return pyodide;
}

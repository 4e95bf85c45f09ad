// What scripts/build-web.js supplies.

declare module '*.css';
declare module '*.svg' {
  const dataUrl: string;
  export default dataUrl;
}

declare module 'pyodide/pyodide.asm.mjs' {
  const createPyodideModule: import('pyodide').PyodideConfig['createPyodideModule'];
  export default createPyodideModule;
}

declare const WORKER_SCRIPT: string;
declare const FRAME_SCRIPT: string;
declare const STARTER_TEAMS: Readonly<Record<'typescript' | 'python', string>>;
/** Such as 3.14. */
declare const PYTHON_VERSION: string;
/** Pyodide's own, with no packages in it. Only the Python worker has it. */
declare const PYODIDE_LOCKFILE: import('pyodide').Lockfile;

interface ApiEntry {
  readonly name: string;
  /** What follows the name in its declaration. */
  readonly signature: string;
  readonly doc: string;
}
/** The members of the contract's interfaces and the kit's exports, read from their declarations. */
declare const API: Readonly<
  Record<'View' | 'Setup' | 'Draw' | 'Field' | 'Players' | 'kit', readonly ApiEntry[]>
>;
/** The same for Python, with what `gridsoccer` itself exports. */
declare const PYTHON_API: Readonly<
  Record<'Team' | 'View' | 'Draw' | 'Field' | 'gridsoccer' | 'kit', readonly ApiEntry[]>
>;

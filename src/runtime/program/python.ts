// Teams in Python. The other half is in runners/python.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { filesUnder, isFile, packFiles, textOf } from '../../pack/program/files.ts';
import { isLitter, MAX_TEAM_BYTES, type TeamSources } from '../../pack/sources.ts';
import type { Host, ProgramCode } from '../../pack/team-code.ts';
import { interpreter, RUNNERS } from './interpreter.ts';
import { type Program, turnLine } from './protocol.ts';

const RUNNER = join(RUNNERS, 'python');
/** What teams import. */
const PACKAGE = join(RUNNERS, '../python/gridsoccer');
export const PYTHON_CONTRACT = join(PACKAGE, '_contract.py');

const TEAM_CLASS = /^class[ \t]+[^\s(]+[ \t]*\([^)]{0,300}\bTeam\b/m;
const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([^\s#]+)[ \t]+)?import[ \t]*(\([^)]{0,2000}\)|[^#;\n]+)/gm;

const isModule = (path: string) => extname(path).toLowerCase() === '.py' && isFile(path);

const definesTeam = (path: string) =>
  statSync(path).size <= MAX_TEAM_BYTES && TEAM_CLASS.test(new TextDecoder().decode(readFileSync(path)));

/** The first part of each name that a module imports: `a` for `import a.b`, `from a import b` or `from . import a`. */
function importedNames(source: string): string[] {
  return [...source.replace(/\\\r?\n/g, ' ').matchAll(IMPORT)]
    .flatMap(([, from = '', names]) => (/[^.]/.test(from) ? [from] : names.split(',')))
    .flatMap((name) => /[\p{L}\p{N}_]+/u.exec(name) ?? []);
}

/** The files of a module or package in a folder. One that is a team is somebody else's, and has none. */
function helperFiles(folder: string, name: string): string[] {
  const path = join(folder, name);
  if (isLitter(`${name}.py`) || isLitter(name)) return [];
  const isPackage = statSync(path, { throwIfNoEntry: false })?.isDirectory() && !isFile(`${path}.py`);
  const files = (isPackage ? [...filesUnder(path)] : [`${path}.py`]).filter(isModule);
  return files.some(definesTeam) ? [] : files;
}

async function pack(sources: TeamSources): Promise<ProgramCode> {
  const code = packFiles(sources, 'python', (path) =>
    [...new Set(importedNames(sources.readText(path)))].flatMap((name) => helperFiles(sources.root, name)),
  );
  return sources.isFolder ? { ...code, packageName: basename(sources.root) } : code;
}

export const pythonHost: Host = {
  extensions: ['.py'],
  entryAmong(names, folderName, folder) {
    const modules = names.filter((name) => isModule(join(folder, name)));
    const teams = modules.filter((name) => definesTeam(join(folder, name)));
    const usual = ['team.py', 'main.py', '__init__.py', `${folderName}.py`];
    return (
      usual.find((name) => teams.includes(name)) ??
      (teams.length === 1 ? teams[0] : undefined) ??
      usual.find((name) => modules.includes(name)) ??
      (modules.length === 1 ? modules[0] : undefined)
    );
  },
  pack,
};

export interface Python {
  readonly version: readonly [number, number];
  readonly executable: string;
  readonly libraries: readonly string[];
  /** The folders of installed packages, in the order in which they are searched. */
  readonly sites: readonly string[];
}

export const findPython = interpreter<Python>({
  names: ['python3', 'python'],
  args: ['-E', '-B', join(RUNNER, 'survey.py')],
  read(description) {
    const python: Python = JSON.parse(description);
    return python.version[0] >= 3 && python.version[1] >= 9 ? python : undefined;
  },
  advice:
    'a team in Python needs python3, version 3.9 or later, on the PATH. Install it with `sudo apt install python3` or `brew install python`, or from python.org.',
});

/** More threads would be charged to the team, and would add up their numbers in no fixed order. */
const ONE_THREAD = Object.fromEntries(
  ['OMP', 'OPENBLAS', 'MKL', 'BLIS', 'NUMEXPR', 'NUMBA'].map((library) => [`${library}_NUM_THREADS`, '1']),
);

/** A forked game shares the pages of its parent, which are then counted twice. */
const SHARED_MB = 32;

export function pythonProgram({ files, packageName }: ProgramCode): Program {
  const { executable, libraries, sites } = findPython();
  const numpy = files.some(
    (file) => file.name.endsWith('.py') && importedNames(textOf(file)).includes('numpy'),
  );
  const plan = { entry: files[0].name, package: packageName, sites, numpy };
  return {
    command: executable,
    args: ['-S', '-B', '-u', join(RUNNER, 'run.py'), JSON.stringify(plan)],
    env: {
      ...ONE_THREAD,
      VECLIB_MAXIMUM_THREADS: '1',
      PYTHONHASHSEED: '0',
      PYTHONUTF8: '1',
      LANG: 'C.UTF-8',
      // Some libraries fail on import if they can name no home.
      HOME: '/nonexistent',
    },
    // A copy of the interpreter in a virtual environment reads the settings one folder up.
    readable: [
      executable,
      join(dirname(executable), '../pyvenv.cfg'),
      ...libraries,
      ...sites,
      RUNNER,
      PACKAGE,
    ],
    files,
    runner: true,
    reusable: process.platform !== 'win32',
    slackMb: SHARED_MB,
    turnLine,
  };
}

// How to start a team in Python. The other half is in runners/python.
import { dirname, join } from 'node:path';
import { packagePath } from '../../common/paths.ts';
import { IS_WINDOWS } from '../../common/system.ts';
import { FOLDER_LIMIT } from '../../game/fault.ts';
import { inCells } from '../../pack/notebook/places.ts';
import { textOf } from '../../pack/program/files.ts';
import { importedNames } from '../../pack/program/python.ts';
import type { ProgramCode } from '../../pack/team-code.ts';
import { visibleFiles } from '../../process/visible-files.ts';
import { interpreter } from './interpreter.ts';
import { type Program, turnLine } from './protocol.ts';

const RUNNER = packagePath('runners/python');
/** What teams import. */
const PACKAGE = packagePath('python/gridsoccer');

export interface Python {
  readonly version: readonly [number, number];
  readonly executable: string;
  /** The path that it was started by. Only this one knows of a virtual environment. */
  readonly launcher: string;
  readonly libraries: readonly string[];
  /** The folders of installed packages, in the order in which they are searched. */
  readonly sites: readonly string[];
  /** The top-level modules of its standard library and of those packages. */
  readonly modules: readonly string[];
}

export const findPython = interpreter<Python>({
  // On Windows, python.org's installer puts only the launcher on the PATH.
  names: ['python3', 'python', 'py'],
  args: ['-E', '-B', join(RUNNER, 'survey.py')],
  read(description) {
    const python: Python = JSON.parse(description);
    return python.version[0] >= 3 && python.version[1] >= 9 ? python : undefined;
  },
  advice: IS_WINDOWS
    ? 'a team in Python needs Python 3.9 or later on the PATH. Install it from python.org.'
    : 'a team in Python needs python3, version 3.9 or later, on the PATH. Install it with `sudo apt install python3` or `brew install python`, or from python.org.',
});

/** More threads would be charged to the team, and would add up their numbers in no fixed order. */
const ONE_THREAD = {
  ...Object.fromEntries(
    ['OMP', 'OPENBLAS', 'MKL', 'BLIS', 'NUMEXPR', 'NUMBA'].map((library) => [`${library}_NUM_THREADS`, '1']),
  ),
  // Otherwise conda's numpy starts OpenMP, which warns in every game that it cannot write a file.
  MKL_THREADING_LAYER: 'SEQUENTIAL',
};

/** For the interpreter's own needs in a game. */
const SLACK_MB = 32;

export function pythonProgram({ files, packageName }: ProgramCode): Program {
  const { executable, libraries, sites } = findPython();
  const numpy = files.some(
    (file) => file.name.endsWith('.py') && importedNames(textOf(file)).includes('numpy'),
  );
  // A copy of the interpreter in a virtual environment reads the settings one folder up.
  const settings = join(dirname(executable), '../pyvenv.cfg');
  const readable = [executable, settings, ...libraries, ...sites, RUNNER, PACKAGE];
  const bounds = { visible: visibleFiles(readable), folder: FOLDER_LIMIT };
  const plan = { entry: files[0].name, package: packageName, sites, numpy, ...bounds };
  return {
    command: executable,
    args: ['-S', '-B', '-u', join(RUNNER, 'run.py'), JSON.stringify(plan)],
    env: {
      ...ONE_THREAD,
      VECLIB_MAXIMUM_THREADS: '1',
      PYTHONHASHSEED: '0',
      PYTHONUTF8: '1',
      LANG: 'C.UTF-8',
      // Where there is a screen, `show` would wait for its window to be closed.
      MPLBACKEND: 'Agg',
    },
    readable,
    files,
    isOurs: true,
    asWritten: (failure) => inCells(failure, files[0]),
    reusable: !IS_WINDOWS,
    saysWhereItHangs: true,
    forks: true,
    slackMb: SLACK_MB,
    turnLine,
  };
}

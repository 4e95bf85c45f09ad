// How to start a team in Tcl. The other half is in runners/tcl.
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath } from '../../common/paths.ts';
import type { ProgramCode } from '../../pack/team-code.ts';
import { interpreter } from './interpreter.ts';
import { type Program, turnLine } from './protocol.ts';

const RUNNER = packagePath('runners/tcl');

export const findTcl = interpreter({
  names: ['tclsh', 'tclsh8.6', 'tclsh9.0'],
  args: [join(RUNNER, 'survey.tcl')],
  read(description) {
    const [version, executable, library] = description.split('\t');
    return Number(version) >= 8.6 ? { version, executable: realpathSync(executable), library } : undefined;
  },
  advice:
    'a team in Tcl needs tclsh, version 8.6 or later, on the PATH. Install it with `sudo apt install tcl` or `brew install tcl-tk`.',
});

export function tclProgram({ files }: ProgramCode): Program {
  const { executable, library } = findTcl();
  return {
    command: executable,
    args: [join(RUNNER, 'run.tcl'), files[0].name],
    env: { LANG: 'C.UTF-8' },
    readable: [executable, join(dirname(executable), '../lib'), library, RUNNER],
    files,
    isOurs: true,
    reusable: true,
    outOfMemory: /^unable to (re)?alloc|^max size for a Tcl value/,
    turnLine,
  };
}

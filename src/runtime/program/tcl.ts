// How to start a team in Tcl. The other half is in runners/tcl.
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath } from '../../common/paths.ts';
import { IS_WINDOWS } from '../../common/system.ts';
import { textOf } from '../../pack/program/files.ts';
import type { ProgramCode } from '../../pack/team-code.ts';
import { interpreter } from './interpreter.ts';
import { type Program, turnLine } from './protocol.ts';

const RUNNER = packagePath('runners/tcl');
const INSTALLERS = IS_WINDOWS
  ? '`conda install -c conda-forge tk`'
  : '`sudo apt install tcl` or `brew install tcl-tk`';

export const findTcl = interpreter({
  names: ['tclsh', 'tclsh8.6', 'tclsh9.0'],
  args: [join(RUNNER, 'survey.tcl')],
  read(description) {
    const [version, executable, library] = description.split('\t');
    return Number(version) >= 8.6 ? { version, executable: realpathSync(executable), library } : undefined;
  },
  advice: `a team in Tcl needs tclsh, version 8.6 or later, on the PATH. Install it with ${INSTALLERS}.`,
});

/**
 * Names the parts of a safe interpreter that reach what a process's interpreters share: the event loop, the
 * system encoding, and the counters that name objects and channels. runners/tcl/commands.tcl takes them away
 * from a team that does not name them, so it cannot reach them by a name that it computes.
 */
const SHARED = /(?<![\w$])(?<!\$::)(after|vwait|update|interp|chan|zlib|encoding|oo|unsupported)(?![\w(])/;
/** Comments, plain messages, and an option of `source`. */
const NO_COMMANDS = /^[ \t]*#.*|;[ \t]*#.*|\bputs +"[^"[\n]*"|-encoding\b/gm;

const reasons = new WeakMap<ProgramCode, string | undefined>();

/** Why each of a team's games needs a new process, if it does. */
export function whyTclAlone(code: ProgramCode): string | undefined {
  if (reasons.has(code)) return reasons.get(code);
  const [reason] = code.files.flatMap((file) => {
    const text = textOf(file).replace(NO_COMMANDS, '');
    const found = SHARED.exec(text);
    const line = found && text.slice(0, found.index).split('\n').length;
    return found ? `${file.name}:${line} uses ${found[1]}, which its games could share` : [];
  });
  reasons.set(code, reason);
  return reason;
}

export function tclProgram(code: ProgramCode): Program {
  const { files } = code;
  const reusable = whyTclAlone(code) === undefined;
  const { executable, library } = findTcl();
  return {
    command: executable,
    args: [join(RUNNER, 'run.tcl'), files[0].name, String(reusable)],
    env: { LANG: 'C.UTF-8' },
    readable: [executable, join(dirname(executable), '../lib'), library, RUNNER],
    files,
    isOurs: true,
    reusable,
    outOfMemory: /^unable to (re)?alloc|^max size for a Tcl value/,
    turnLine,
  };
}

// How to start a team that speaks the line protocol itself.
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { LoadError, MissingProgramError } from '../../common/errors.ts';
import { IS_WINDOWS } from '../../common/system.ts';
import { isFile } from '../../pack/folders.ts';
import { textOf } from '../../pack/program/files.ts';
import type { ProgramCode } from '../../pack/team-code.ts';
import { nodeFiles } from '../../process/bubblewrap.ts';
import type { WorkFile } from '../../process/work-folder.ts';
import { type Program, turnLine } from './protocol.ts';

const headOf = ({ base64 }: WorkFile) => Buffer.from(base64.slice(0, 400), 'base64').toString();

/** The system starts no script that was saved with Windows' line ends or byte-order mark. */
function runnable(file: WorkFile): WorkFile {
  if (!/^(\ufeff#!|#!.*\r\n)/.test(headOf(file))) return file;
  return { ...file, base64: Buffer.from(textOf(file).replaceAll('\r\n', '\n')).toString('base64') };
}

/** The user's own folders come last, because inside bubblewrap they cannot be seen. */
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];

const searchPath = () =>
  [...SYSTEM_PATH, dirname(process.execPath), process.env.PATH ?? ''].filter(Boolean).join(delimiter);

/** The program that a script's first line asks for: a path, or a name that `env` looks up. */
export const interpreterOf = (entry: WorkFile): string | undefined =>
  /^\ufeff?#![ \t]*(?:\S*\/env(?:[ \t]+-\S+)*[ \t]+)?([\w/.+-]+)/.exec(headOf(entry))?.[1];

export function isInstalled(program: string): boolean {
  if (isAbsolute(program)) return isFile(program);
  return searchPath()
    .split(delimiter)
    .some((folder) => isFile(join(folder, program)));
}

/** The system's own error for a missing interpreter would name the script, which is there. */
function checkInterpreter(entry: WorkFile): void {
  const [, named] = /^\ufeff?#!\s*(\/\S+)/.exec(headOf(entry)) ?? [];
  if (named && !isFile(named))
    throw new LoadError(`its first line asks for ${named}. Install that, or change the line.`);
}

export function executableProgram({ files: [entry, ...others] }: ProgramCode): Program {
  if (IS_WINDOWS)
    throw new MissingProgramError(
      'Windows cannot start a team that is a program of its own. Run it in WSL 2.',
    );
  checkInterpreter(entry);
  return {
    command: `./${entry.name}`,
    args: [],
    env: { PATH: searchPath(), LANG: 'C.UTF-8' },
    readable: nodeFiles(),
    files: [{ ...entry, executable: true }, ...others].map(runnable),
    isOurs: false,
    reusable: false,
    turnLine,
  };
}

// Teams that speak the line protocol themselves: an executable file, or a folder with a file named `run`.
import { closeSync, openSync, readSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { LoadError } from '../../common/errors.ts';
import { isExecutable, isFile, packFiles, textOf } from '../../pack/program/files.ts';
import type { Host, ProgramCode, ProgramFile } from '../../pack/team-code.ts';
import { type Program, turnLine } from './protocol.ts';

const ENTRY = 'run';

/** In hexadecimal: `#!` with or without a byte-order mark, ELF, and Mach-O for one processor or several. */
const SIGNATURES = ['2321', 'efbbbf2321', '7f454c46', 'cffaedfe', 'cafebabe0000'];

/** The executable bit alone says little: everything from a zip or a memory stick may have it. */
function isProgram(path: string): boolean {
  if (!isFile(path)) return false;
  const head = Buffer.alloc(8);
  const file = openSync(path, 'r');
  try {
    readSync(file, head);
  } finally {
    closeSync(file);
  }
  return SIGNATURES.some((signature) => head.toString('hex').startsWith(signature));
}

export const executableHost: Host = {
  extensions: [],
  claims: (path) => isProgram(path) && isExecutable(path),
  entryAmong: (names, _folderName, folder) =>
    names.includes(ENTRY) && isProgram(join(folder, ENTRY)) ? ENTRY : undefined,
  pack: async (sources) => packFiles(sources, 'any'),
};

const headOf = ({ base64 }: ProgramFile) => Buffer.from(base64.slice(0, 400), 'base64').toString();

/** The system starts no script that was saved with Windows' line ends or byte-order mark. */
function runnable(file: ProgramFile): ProgramFile {
  if (!/^(\ufeff#!|#!.*\r\n)/.test(headOf(file))) return file;
  return { ...file, base64: Buffer.from(textOf(file).replaceAll('\r\n', '\n')).toString('base64') };
}

/** The user's own folders come last, because inside bubblewrap they cannot be seen. */
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];

/** The system's own error for a missing interpreter would name the script, which is there. */
function checkInterpreter(entry: ProgramFile): void {
  const [, named] = /^\ufeff?#!\s*(\/\S+)/.exec(headOf(entry)) ?? [];
  if (named && !isFile(named))
    throw new LoadError(`its first line asks for ${named}. Install that, or change the line.`);
}

export function executableProgram({ files: [entry, ...others] }: ProgramCode): Program {
  checkInterpreter(entry);
  const folders = [...SYSTEM_PATH, dirname(process.execPath), process.env.PATH ?? ''];
  return {
    command: `./${entry.name}`,
    args: [],
    env: { PATH: folders.filter(Boolean).join(delimiter), LANG: 'C.UTF-8' },
    readable: [process.execPath],
    files: [{ ...entry, executable: true }, ...others].map(runnable),
    runner: false,
    reusable: false,
    turnLine,
  };
}

// Teams that speak the line protocol themselves: an executable file, or a folder with a file named `run`.
import { closeSync, openSync, readSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { IS_WINDOWS } from '../../common/system.ts';
import { filesUnder, isExecutable, isFile, peek } from '../folders.ts';
import type { Language } from '../language.ts';
import { MARKER } from '../team-code.ts';
import { packFiles } from './files.ts';

/** In hexadecimal: `#!` with or without a byte-order mark, ELF, and Mach-O for one processor or several. */
const SIGNATURES = ['2321', 'efbbbf2321', '7f454c46', 'cffaedfe', 'cafebabe0000'];

/** The executable bit alone says little: everything from a zip or a memory stick may have it. */
export function isProgram(path: string): boolean {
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

const speaksProtocol = (path: string) => peek(path).includes(MARKER.trim());

export const executable: Language = {
  extensions: [],
  // Windows has no executable bit.
  claims: (path) => isProgram(path) && (IS_WINDOWS || isExecutable(path) || basename(path) === 'run'),
  entryNames: ['run'],
  definesTeam: speaksProtocol,
  // A jar is compressed, so its text cannot be searched.
  mayImportTeam: (path) => /\.jar\b/.test(peek(path)) || [...filesUnder(dirname(path))].some(speaksProtocol),
  pack: async (sources) => packFiles(sources, 'any'),
};

// Teams in Tcl: which files are theirs.
import { dirname, join } from 'node:path';
import { endingOf, isFile, isInside, peek } from '../folders.ts';
import type { Language } from '../language.ts';
import type { TeamSources } from '../sources.ts';
import { packFiles } from './files.ts';

const FIRST_PLAYER = /^[ \t]*proc[ \t]+(::)?Player1\s/m;
const SOURCE_COMMAND = /(?:^|[;{[])[ \t]*source[ \t].*/gm;
/** A file's name in quotes or braces, or as a word, which may follow the folder of the script. */
const FILE_NAME = /["{]([^"{}$[\]]+\.tcl)["}]|(?:\]\/|\$\w+\/|\s)([^\s"{}$[\]]+\.tcl)/gi;

const isScript = (path: string) => endingOf(path) === '.tcl' && isFile(path);

const definesTeam = (path: string) => FIRST_PLAYER.test(peek(path));

/** The files that a script sources by name. One that is a team is somebody else's. */
function helpersOf(sources: TeamSources, path: string): string[] {
  return (sources.readText(path).match(SOURCE_COMMAND) ?? [])
    .flatMap((command) => [...command.matchAll(FILE_NAME)].map(([, quoted, bare]) => quoted ?? bare))
    .flatMap((name) => [join(sources.root, name), join(dirname(path), name)])
    .filter((helper) => isInside(sources.root, helper) && isScript(helper) && !definesTeam(helper));
}

export const tcl: Language = {
  extensions: ['.tcl'],
  entryNames: ['team', 'main'],
  goesByContent: true,
  definesTeam,
  // A loop may make the four procs.
  mayImportTeam: (path) => /\bsource\s|\bPlayer/.test(peek(path)),
  pack: async (sources) => packFiles(sources, 'tcl', (path) => helpersOf(sources, path)),
};

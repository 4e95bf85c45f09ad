// Teams in Tcl. The other half is in runners/tcl.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { isFile, packFiles } from '../../pack/program/files.ts';
import { isInside, MAX_TEAM_BYTES, type TeamSources } from '../../pack/sources.ts';
import type { Host, ProgramCode } from '../../pack/team-code.ts';
import { interpreter, RUNNERS } from './interpreter.ts';
import { type Program, turnLine } from './protocol.ts';

const RUNNER = join(RUNNERS, 'tcl');

const FIRST_PLAYER = /^[ \t]*proc[ \t]+(::)?Player1\s/m;
const SOURCE_COMMAND = /(?:^|[;{[])[ \t]*source[ \t].*/gm;
/** A file's name in quotes or braces, or as a word, which may follow the folder of the script. */
const FILE_NAME = /["{]([^"{}$[\]]+\.tcl)["}]|(?:\]\/|\$\w+\/|\s)([^\s"{}$[\]]+\.tcl)/gi;

const isScript = (path: string) => extname(path).toLowerCase() === '.tcl' && isFile(path);

const definesTeam = (path: string) =>
  statSync(path).size <= MAX_TEAM_BYTES && FIRST_PLAYER.test(new TextDecoder().decode(readFileSync(path)));

/** The files that a script sources by name. One that is a team is somebody else's. */
function helpersOf(sources: TeamSources, path: string): string[] {
  return (sources.readText(path).match(SOURCE_COMMAND) ?? [])
    .flatMap((command) => [...command.matchAll(FILE_NAME)].map(([, quoted, bare]) => quoted ?? bare))
    .flatMap((name) => [join(sources.root, name), join(dirname(path), name)])
    .filter((helper) => isInside(sources.root, helper) && isScript(helper) && !definesTeam(helper));
}

export const tclHost: Host = {
  extensions: ['.tcl'],
  entryAmong(names, folderName, folder) {
    const scripts = names.filter((name) => isScript(join(folder, name)));
    const usual = ['team.tcl', 'main.tcl', `${folderName}.tcl`].find((name) => scripts.includes(name));
    const likely = scripts.length > 1 ? scripts.filter((name) => definesTeam(join(folder, name))) : scripts;
    return usual ?? (likely.length === 1 ? likely[0] : undefined);
  },
  pack: async (sources) => packFiles(sources, 'tcl', (path) => helpersOf(sources, path)),
};

export const findTcl = interpreter({
  names: ['tclsh', 'tclsh8.6', 'tclsh9.0'],
  args: [join(RUNNER, 'survey.tcl')],
  read(description) {
    const [version, executable, library] = description.split('\t');
    return Number(version) >= 8.6 ? { executable: realpathSync(executable), library } : undefined;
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
    runner: true,
    reusable: true,
    outOfMemory: /^unable to (re)?alloc|^max size for a Tcl value/,
    turnLine,
  };
}

import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { bubblewrap } from '../../dist/process/bubblewrap.js';
import { loadTeams } from '../../dist/run/load.js';
import { scratch } from '../support/cli.js';
import { gamesOf } from '../support/judge.js';
import { needs, skipUnless } from '../support/programs.js';

export const PYTHON = needs('python3');
export const TCL = needs('tclsh');
export const SHELL = needs('sh');
export const LINUX = skipUnless(process.platform === 'linux', 'needs the /proc of Linux');
export const BUBBLEWRAP = skipUnless(bubblewrap().path, 'needs a bubblewrap that works');
export const all = (...options) => ({ skip: options.find(({ skip }) => skip)?.skip ?? false });

/** The path of a Python that has numpy. */
export const withNumpy = ['python3', '/usr/bin/python3']
  .map((python) =>
    spawnSync(python, ['-c', 'import numpy, sys; print(sys.executable)'], { encoding: 'utf8' }),
  )
  .find(({ status }) => status === 0)
  ?.stdout.trim();

const indent = (code, depth) => code.replace(/^/gm, '    '.repeat(depth));

/** A team whose turn begins on line 4, after as many lines as `top` has beyond one. It then stays. */
export const pythonTeam = (turn, top = '') =>
  `from gridsoccer import Team; ${top}\nclass Mine(Team):\n    def act(self, view):\n${indent(turn, 2)}\n        return "STAY"\n`;

/** A team whose first player's turn begins on line 3. The others stay. */
export const tclTeam = (turn, top = '') =>
  `${top}\nproc Player1 {} {\n${turn}\nreturn PLAYER\n}\nforeach n {2 3 4} {proc Player$n {} {return PLAYER}}\n`;

export const shellTeam = (turn, top = '') =>
  `#!/bin/sh\n${top}\nwhile read -r request player tick rest; do\n[ $request = act ] || { echo "@gs ok"; continue; }\n${turn}\necho "@gs STAY"\ndone\n`;

/** Writes the files to a new folder, and returns the path of the first. Shell scripts are executable. */
export function write(t, files) {
  const folder = scratch(t, files);
  const paths = Object.keys(files).map((name) => join(folder, name));
  for (const path of paths) if (path.endsWith('.sh')) chmodSync(path, 0o755);
  return paths[0];
}

/** Returns a function that plays the team as west, in a short game unless told otherwise, under one judge. */
export async function sparring(t, path, { opponent = 'kickers', ...options } = {}) {
  const play = gamesOf(t, await loadTeams([path, opponent], options), options);
  return async (settings, keep) => {
    const { result, notes, actions } = await play(settings, keep);
    const own = notes.filter(({ side }) => side === 'west');
    return { ...result, actions, notes: own, log: own.flatMap(({ log }) => log) };
  };
}

export const playOnce = async (t, files, options) => (await sparring(t, write(t, files), options))();

/** An environment whose bubblewrap fails, as it does in many containers. */
export function withoutBubblewrap(t) {
  const bin = join(scratch(t), 'bin');
  mkdirSync(bin);
  writeFileSync(
    join(bin, 'bwrap'),
    '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1\n',
    { mode: 0o755 },
  );
  return { ...process.env, PATH: bin + delimiter + process.env.PATH };
}

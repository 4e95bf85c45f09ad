import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Judge } from '../../dist/judge/judge.js';
import { settleLimits } from '../../dist/judge/limits.js';
import { bubblewrap } from '../../dist/process/bubblewrap.js';
import { codeIn, jobFor } from '../../dist/run/jobs.js';
import { loadTeams } from '../../dist/run/load.js';
import { scratch } from '../support/cli.js';
import { gamesOf, SHORT_GAME } from '../support/judge.js';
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

/** A team that plays as the kickers do, but stays whenever `idle` is true. `top` begins on line 2. */
export const idlingTeam = (top, idle, init = 'pass', hook = 'pass') => `from gridsoccer import Team
${top}
class Mine(Team):
    name = "Mine"
    seen = []
    def __init__(self):
        ${init}
    def point_start(self):
        ${hook}
    def act(self, view):
        if ${idle}: return "STAY"
        ball = view.adjacent_ball
        if not ball: return view.ball_direction
        return "KICK" if ball in ("W", "NW", "SW") else {"N": "NE", "S": "SE", "E": "SE"}.get(ball, "E")
`;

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

/** Plays some games together and then each alone, and returns why the judge kept them apart, if it did. */
export async function assertSameAsAlone(paths, { settings, limits, count = 6 } = {}) {
  const [team, other] = await loadTeams(paths);
  const games = Array.from({ length: count }, (_, seed) => ({
    west: seed % 2 ? other : team,
    east: seed % 2 ? team : other,
    settings: { ...SHORT_GAME, ...settings, seed },
  }));
  const [judge, second] = [new Judge(), new Judge()];
  const both = { west: settleLimits(limits), east: settleLimits(limits) };
  const jobs = games.map((game) => jobFor(game, both, 'actions'));
  try {
    const together = [];
    while (together.length < count)
      together.push(...(await judge.play(jobs.slice(together.length), codeIn(games))));
    // Last first, so that what one game leaves for the next shows too.
    for (const [index, job] of [...jobs.entries()].reverse()) {
      const [{ result, actions }] = await second.play([job], codeIn(games));
      assert.deepEqual(together[index].result, result);
      assert.ok(Buffer.from(actions).equals(together[index].actions), `the actions of game ${index} differ`);
    }
    return { whyAlone: judge.whyAlone(team.id, team.code), results: together.map(({ result }) => result) };
  } finally {
    await Promise.all([judge.close(), second.close()]);
  }
}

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

// What a turn costs for a team that is a process, against the least that any round trip could cost.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../common/paths.ts';
import { settle } from '../../game/options.ts';
import { Judge } from '../../judge/judge.ts';
import { DEFAULT_LIMITS } from '../../judge/limits.ts';
import { ProcessTree } from '../../process/usage.ts';
import { loadTeams } from '../../run/load.ts';
import { playOn } from '../../run/runners.ts';
import { findPython } from '../../runtime/program/python.ts';
import { findTcl } from '../../runtime/program/tcl.ts';
import { costRatio, inFolder, type Measurement } from './measure.ts';

/** The starters play as `kickers` do. Each echo reads a line, writes it and flushes. */
const LANGUAGES = {
  Python: {
    starter: 'team.py',
    find: findPython,
    echo: 'import sys\nfor line in sys.stdin:\n    sys.stdout.write(line)\n    sys.stdout.flush()\n',
  },
  Tcl: {
    starter: 'team.tcl',
    find: findTcl,
    echo: 'while {[gets stdin line] >= 0} {puts $line; flush stdout}\n',
  },
};
const REQUEST = 'act 1 120 47 12 eeeeeeee ffffffff SW 8 W 16 NW 16 SW 16 SW 24\n';
const GAMES = 12;

/** The CPU time of this process and all below it where the system reports that, and otherwise the clock. */
function spentMs(): number {
  return process.platform === 'linux' ? new ProcessTree(process.pid).usage().cpuMs : performance.now();
}

function startEcho(executable: string, script: string) {
  const child = spawn(executable, [script], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  return {
    exchange: (count: number) =>
      new Promise<void>((resolve) => {
        let left = count;
        child.stdout.on('data', function onEcho() {
          if (--left > 0) return child.stdin.write(REQUEST);
          child.stdout.off('data', onEcho);
          return resolve();
        });
        child.stdin.write(REQUEST);
      }),
    stop() {
      child.stdin.end();
      return exited;
    },
  };
}

/** A turn's cost includes its share of starting the game, and of the engine. */
async function measure(language: keyof typeof LANGUAGES, folder: string): Promise<Measurement> {
  const { starter, find, echo: source } = LANGUAGES[language];
  const path = packagePath(`starters/${starter}`);
  const [team, kickers] = await loadTeams([path, 'kickers']);
  const script = join(folder, starter);
  writeFileSync(script, source);
  const judge = new Judge();
  const echo = startEcho(find().executable, script);
  const total = { turns: 0, turnMs: 0, echoMs: 0 };
  try {
    // The two take turns, so that they meet the same load. Game 0 warms both up.
    for (let seed = 0; seed <= GAMES; seed++) {
      const before = spentMs();
      const game = { west: team, east: kickers, settings: settle({ seed }) };
      const { result } = await playOn(judge, game, DEFAULT_LIMITS, 'actions');
      if (result.fault) throw new Error(`${starter} forfeited: ${result.fault.message}`);
      const turns = Math.ceil(result.ticks / 2);
      const between = spentMs();
      await echo.exchange(turns);
      if (seed === 0) continue;
      total.turns += turns;
      total.turnMs += between - before;
      total.echoMs += spentMs() - between;
    }
  } finally {
    await Promise.all([judge.close(), echo.stop()]);
  }
  const [turnUs, echoUs] = [total.turnMs, total.echoMs].map((ms) => (ms * 1000) / total.turns);
  return costRatio(`A turn in ${language} alone, against a bare echo`, turnUs, echoUs, 'µs', 2);
}

export const pipes = () =>
  inFolder(async function* (folder) {
    yield measure('Python', folder);
    yield measure('Tcl', folder);
  });

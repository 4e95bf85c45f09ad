// Many games of one team in one process are the games that it plays alone.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { Batches, BatchMismatch } from '../../dist/judge/batched/batches.js';
import { InProcess } from '../../dist/judge/in-process.js';
import { Judge } from '../../dist/judge/judge.js';
import { settleLimits } from '../../dist/judge/limits.js';
import { TeamProcesses } from '../../dist/judge/team-process/processes.js';
import { compare } from '../../dist/node.js';
import { codeIn, jobFor } from '../../dist/run/jobs.js';
import { loadTeams } from '../../dist/run/load.js';
import { fixture, ROOT, run, runJson, scratch } from '../support/cli.js';
import { gamesOf, SHORT_GAME } from '../support/judge.js';
import { skipUnless } from '../support/programs.js';
import { readCsv } from '../support/tournament.js';
import { all, LINUX, PYTHON, TCL, withNumpy, write } from './support.js';

const GAMES = 6;

/** A team that plays as the kickers do, but stays whenever `idle` is true. */
const python = (top, idle, init = 'pass') => `from gridsoccer import Team
${top}
class Mine(Team):
    name = "Mine"
    seen = []
    def __init__(self):
        ${init}
    def act(self, view):
        if ${idle}: return "STAY"
        ball = view.adjacent_ball
        if not ball: return view.ball_direction
        return "KICK" if ball in ("W", "NW", "SW") else {"N": "NE", "S": "SE", "E": "SE"}.get(ball, "E")
`;

/** Plays some games together and then each alone, and returns why the judge kept them apart, if it did. */
async function assertSameAsAlone(t, paths, { settings, limits } = {}) {
  const [team, other] = await loadTeams(paths);
  const games = Array.from({ length: GAMES }, (_, seed) => ({
    west: seed % 2 ? other : team,
    east: seed % 2 ? team : other,
    settings: { ...SHORT_GAME, ...settings, seed },
  }));
  const judge = new Judge();
  t.after(() => judge.close());
  const both = { west: settleLimits(limits), east: settleLimits(limits) };
  const results = [];
  while (results.length < GAMES) {
    const jobs = games.slice(results.length).map((game) => jobFor(game, both, 'result'));
    results.push(...(await judge.play(jobs, codeIn(games))).map(({ result }) => result));
  }
  const alone = gamesOf(t, [team, other], { limits });
  for (const [index, { west, east, settings }] of games.entries())
    assert.deepEqual(results[index], (await alone({ west, east, ...settings }, 'actions')).result);
  return { whyAlone: judge.whyAlone(team.id, team.code), results };
}

for (const [name, needed, opponent] of [
  ['team.py', PYTHON, 'team.py'],
  ['team.tcl', TCL, 'team.ts'],
]) {
  for (const rules of ['tcl', 'classic']) {
    test(`${name}, which uses every sense, against ${opponent} under ${rules}`, needed, async (t) => {
      const paths = [name, opponent].map((file) => fixture(`same-strategy/${file}`));
      assert.equal((await assertSameAsAlone(t, paths, { settings: { rules } })).whyAlone, undefined);
    });
  }
}

test("a Tcl team's hooks sense its own game's last turn, and nothing before its first", TCL, async (t) => {
  const source = `${readFileSync(join(ROOT, 'starters/team.tcl'), 'utf8')}
proc InitializePoint {} {set ::idle [expr {[Tick] eq "" ? 2 : ([Tick] + [PlayerY]) % 7 + 3}]}
proc Player1 {} {expr {[Tick] / 8 % $::idle == 0 ? "PLAYER" : [Chase]}}
`;
  const paths = [write(t, { 'mine.tcl': source }), 'kickers'];
  const { whyAlone, results } = await assertSameAsAlone(t, paths, { settings: { points: 2 } });
  assert.equal(whyAlone, undefined);
  assert.ok(results.every(({ fault }) => !fault));
});

const HAS_NUMPY = skipUnless(withNumpy, 'needs numpy');
if (withNumpy) process.env.PATH = dirname(withNumpy) + delimiter + process.env.PATH;

for (const [what, source, needed = PYTHON] of [
  ['a global', python('turns = iter(range(10**9))', 'next(turns) % 3 == 0')],
  ['a class attribute', python('', 'self.seen.append(1) or len(self.seen) % 3 == 0')],
  ["a helper's state", python('import helper', '__import__("helper").tick() % 3 == 0')],
  ['random', python('import random\nfrom random import gauss', 'random.random() < gauss(0.3, 0.1)')],
  [
    'a Random of its own',
    python(
      'import random',
      'self.dice.random() < random.SystemRandom().random() / 2',
      'self.dice = random.Random()',
    ),
  ],
  [
    "the kit's tracker",
    python(
      'from gridsoccer import kit',
      'self.ball.locate(view).x % 3 == 0',
      'self.ball = kit.ball_tracker(self)',
    ),
  ],
  [
    'functools.cache',
    python(
      'import functools, random\nmood = functools.cache(lambda x: random.random())',
      'mood(view.tick % 50) < 0.3',
    ),
  ],
  [
    'numpy.random',
    python(
      'import numpy as np',
      'np.random.rand() < self.dice.random() / 2',
      'self.dice = np.random.default_rng()',
    ),
    HAS_NUMPY,
  ],
]) {
  test(`a team that uses ${what} shares a process`, needed, async (t) => {
    const path = write(t, {
      'mine.py': source,
      'helper.py': 'import itertools\ntick = itertools.count().__next__',
    });
    assert.equal((await assertSameAsAlone(t, [path, 'kickers'])).whyAlone, undefined);
  });
}

for (const [source, reason] of [
  [
    python('import math', 'setattr(math, "turns", math.turns + 1) or math.turns % 3 == 0', 'math.turns = 0'),
    /changes math\.turns/,
  ],
  [
    python('', 'setattr(Team, "n", Team.n + 1) or Team.n % 3 == 0', 'Team.n = 0'),
    /changes gridsoccer\.Team\.n/,
  ],
  [
    python(
      'import os',
      'os.environ.update(N=str(int(os.environ.get("N", 0)) + 1)) or int(os.environ["N"]) % 3 == 0',
    ),
    /environment/,
  ],
  [
    python(
      'import threading, time',
      'False',
      'threading.Thread(target=time.sleep, args=[99], daemon=True).start()',
    ),
    /thread/,
  ],
  [
    python('def late():\n    import helper\n    return helper.tick()', 'late() % 3 == 0'),
    /imports helper in a function/,
  ],
]) {
  test(`a team is given a process for each game: ${reason.source}`, PYTHON, async (t) => {
    const path = write(t, {
      'mine.py': source,
      'helper.py': 'import itertools\ntick = itertools.count().__next__',
    });
    assert.match((await assertSameAsAlone(t, [path, 'kickers'])).whyAlone, reason);
  });
}

test("a script's games against Python have their own Math.random, and share no global", PYTHON, async (t) => {
  const script = (idle) =>
    write(t, {
      'mine.js': `export default { name: 'Mine', create: () => ({ act: (view) => (${idle} ? 'STAY' : view.ballDirection) }) };`,
    });
  const starter = join(ROOT, 'starters/team.py');
  assert.equal((await assertSameAsAlone(t, [script('Math.random() < 0.3'), starter])).whyAlone, undefined);
  const counts = script('(globalThis.n = (globalThis.n ?? 0) + 1) % 3 === 0');
  assert.match((await assertSameAsAlone(t, [counts, starter])).whyAlone, /changes a global/);
});

for (const [kind, turn, needed, limits] of [
  ['crash', '1 / 0', PYTHON],
  ['crash', 'os._exit(3)', PYTHON],
  ['timeout', 'time.sleep(600)', PYTHON, { turnMs: 300 }],
  [
    'memory',
    'self.seen.append(b"x" * 10**8) or time.sleep(600)',
    all(PYTHON, LINUX),
    { memoryMb: 16, turnMs: 600_000 },
  ],
]) {
  test(`${turn} in one game costs only that game`, needed, async (t) => {
    const source = python(
      'import os, random, time',
      `self.doomed and view.tick > 20 and (${turn})`,
      'self.doomed = random.random() < 0.25',
    );
    const { results } = await assertSameAsAlone(t, [write(t, { 'mine.py': source }), 'kickers'], { limits });
    const kinds = results.map(({ fault }) => fault?.kind);
    assert.deepEqual(new Set(kinds), new Set([kind, undefined]));
  });
}

test(
  'a call that passes its limit between two looks of the meter leaves its game in doubt',
  PYTHON,
  async (t) => {
    const [west, east] = await loadTeams([
      write(t, { 'mine.py': python('import time', 'view.tick < 2 and time.sleep(0.15)') }),
      'kickers',
    ]);
    const game = { west, east, settings: SHORT_GAME };
    const limits = settleLimits({ turnMs: 100, averageMs: 1000 });
    const { signal: closing } = new AbortController();
    const processes = new TeamProcesses(closing);
    t.after(() => processes.close());
    const batches = new Batches({ inProcess: new InProcess({}), processes, closing });
    assert.deepEqual(
      await batches.play([jobFor(game, { west: limits, east: limits }, 'result')], codeIn([game])),
      [undefined],
    );
  },
);

/** Its state is inside an object of the standard library's, where no check looks. */
const HIDES = python(
  'import decimal\ncontext = decimal.getcontext()',
  'setattr(context, "prec", context.prec + 1) or context.prec % 3 == 0',
);
const PLAIN = python('import itertools\nturns = itertools.count(29)', 'next(turns) % 3 == 0');

test('state that is hidden elsewhere shows when a game is played again alone', PYTHON, async (t) => {
  await assert.rejects(assertSameAsAlone(t, [write(t, { 'mine.py': HIDES }), 'kickers']), BatchMismatch);
  const options = { games: 12, seed: 1, points: 1 };
  const [hides, plain] = [HIDES, PLAIN].map((source) => write(t, { 'mine.py': source }));
  assert.deepEqual(await compare(hides, 'kickers', options), await compare(plain, 'kickers', options));
});

test(
  "after a mismatch a tournament plays that team's batched games again, and no others",
  PYTHON,
  async (t) => {
    const hold = (cwd, games) =>
      runJson(
        [
          'tournament',
          'mine.py',
          'kickers',
          'wall',
          '--out',
          'out',
          '-s',
          1,
          '-p',
          1,
          '--games',
          games,
          '--trust',
        ],
        { cwd },
      );
    const [hides, plain] = [HIDES, PLAIN].map((source) => scratch(t, { 'mine.py': source }));
    await hold(hides, 2);
    // As if an earlier run had let the two games against wall share a process.
    const journal = join(hides, 'out/journal.jsonl');
    const marked = (line) =>
      /mine.*wall|wall.*mine/.test(line) ? line.replace(/}$/, ',"batched":true}') : line;
    writeFileSync(journal, readFileSync(journal, 'utf8').split('\n').map(marked).join('\n'));
    const [again, expected] = [await hold(hides, 8), await hold(plain, 8)];
    assert.deepEqual([again.standings, again.played], [expected.standings, 3 * 6 + 2]);
    assert.equal(readFileSync(join(hides, 'out/journal.jsonl'), 'utf8').match(/"type":"game"/g).length, 24);
  },
);

test('check says which way a team is played, and why', PYTHON, async (t) => {
  const check = (source, ...flags) =>
    run(['check', write(t, { 'mine.py': source }), '-p', 1, '-s', 1, ...flags]);
  assert.equal(JSON.parse((await check(PLAIN, '--json')).stdout).batched, true);
  assert.match(
    (await check(HIDES)).stdout,
    /Many games +need a process each, which is slow: one of its games went differently/,
  );
  assert.match(
    (await check(python('', 'False', 'while True: pass'), '--load-ms', 100)).stdout,
    /raise --load-ms/,
  );
});

test('a class in several languages has the games of the same class in one', all(PYTHON, TCL), async (t) => {
  const gamesWith = async (...endings) => {
    const starter = (ending) => readFileSync(join(ROOT, `starters/team.${ending}`));
    const cwd = scratch(
      t,
      Object.fromEntries(endings.map((ending, index) => [`class/${index}/team.${ending}`, starter(ending)])),
    );
    await runJson(
      ['tournament', 'class', 'wall', '--out', 'results', '-s', 1, '-p', 1, '--games', 4, '--trust'],
      { cwd },
    );
    return readCsv(cwd, 'games.csv').map(({ command: _, ...game }) => game);
  };
  assert.deepEqual(
    await gamesWith('py', 'ts', 'js', 'tcl', 'py'),
    await gamesWith('ts', 'ts', 'ts', 'ts', 'ts'),
  );
});

// Many games of one team in one process are the games that it plays alone.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Batches } from '../../dist/judge/batched/batches.js';
import { InProcess } from '../../dist/judge/in-process.js';
import { settleLimits } from '../../dist/judge/limits.js';
import { TeamProcesses } from '../../dist/judge/team-process/processes.js';
import { codeIn, jobFor } from '../../dist/run/jobs.js';
import { loadTeams } from '../../dist/run/load.js';
import { fixture, ROOT, run, runJson, scratch } from '../support/cli.js';
import { SHORT_GAME } from '../support/judge.js';
import { readCsv } from '../support/tournament.js';
import { all, assertSameAsAlone, LINUX, PYTHON, idlingTeam as python, TCL, write } from './support.js';

for (const [name, needed, opponent] of [
  ['team.py', PYTHON, 'team.py'],
  ['team.tcl', TCL, 'team.ts'],
]) {
  for (const rules of ['tcl', 'classic']) {
    test(`${name}, which uses every sense, against ${opponent} under ${rules}`, needed, async () => {
      const paths = [name, opponent].map((file) => fixture(`same-strategy/${file}`));
      assert.equal((await assertSameAsAlone(paths, { settings: { rules } })).whyAlone, undefined);
    });
  }
}

test("a Tcl team's hooks sense its own game's last turn, and nothing before its first", TCL, async (t) => {
  const source = `${readFileSync(join(ROOT, 'starters/team.tcl'), 'utf8')}
proc InitializePoint {} {set ::idle [expr {[Tick] eq "" ? 2 : ([Tick] + [PlayerY]) % 7 + 3}]}
proc Player1 {} {expr {[Tick] / 8 % $::idle == 0 ? "PLAYER" : [Chase]}}
`;
  const paths = [write(t, { 'mine.tcl': source }), 'kickers'];
  const { whyAlone, results } = await assertSameAsAlone(paths, { settings: { points: 2 } });
  assert.equal(whyAlone, undefined);
  assert.ok(results.every(({ fault }) => !fault));
});

test("a script's games against Python have their own Math.random, and share no global", PYTHON, async (t) => {
  const script = (idle) =>
    write(t, {
      'mine.js': `export default { name: 'Mine', create: () => ({ act: (view) => (${idle} ? 'STAY' : view.ballDirection) }) };`,
    });
  const starter = join(ROOT, 'starters/team.py');
  assert.equal((await assertSameAsAlone([script('Math.random() < 0.3'), starter])).whyAlone, undefined);
  const counts = script('(globalThis.n = (globalThis.n ?? 0) + 1) % 3 === 0');
  assert.match((await assertSameAsAlone([counts, starter])).whyAlone, /changes a global/);
  const tidies = script(
    '(view.tick < 9 ? (globalThis.n = (globalThis.n ?? 0) + 1) : +!delete globalThis.n) % 3 === 1',
  );
  assert.match((await assertSameAsAlone([tidies, starter])).whyAlone, /changes a global/);
});

for (const [kind, turn, needed, limits] of [
  ['crash', '1 / 0', PYTHON],
  ['crash', '__import__("os")._exit(3)', PYTHON],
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
      'import random, time',
      `self.doomed and view.tick > 20 and (${turn})`,
      'self.doomed = random.random() < 0.25',
    );
    const { results } = await assertSameAsAlone([write(t, { 'mine.py': source }), 'kickers'], { limits });
    const kinds = results.map(({ fault }) => fault?.kind);
    assert.deepEqual(new Set(kinds), new Set([kind, undefined]));
  });
}

for (const [what, idle, limits, needed] of [
  ['a slow call', 'view.tick < 2 and time.sleep(0.15)', { turnMs: 100, averageMs: 1000 }, PYTHON],
  [
    'memory that is freed at once',
    'view.tick < 2 and not b"x" * 10**8',
    { memoryMb: 16 },
    all(PYTHON, LINUX),
  ],
]) {
  test(`${what}, between two looks of the meter, leaves its game in doubt`, needed, async (t) => {
    const [west, east] = await loadTeams([write(t, { 'mine.py': python('import time', idle) }), 'kickers']);
    const game = { west, east, settings: SHORT_GAME };
    const both = { west: settleLimits(limits), east: settleLimits(limits) };
    const { signal: closing } = new AbortController();
    const processes = new TeamProcesses(closing);
    t.after(() => processes.close());
    const batches = new Batches({ inProcess: new InProcess({}), processes, closing });
    const play = () => batches.play([jobFor(game, both, 'result')], codeIn([game]));
    assert.deepEqual(await play(), [undefined]);
    batches.whyAlone.set(west.id, 'so that its game has a fork');
    assert.deepEqual(await play(), [undefined]);
  });
}

test('check says which way a team is played, and why', PYTHON, async (t) => {
  const check = (source, ...flags) =>
    run(['check', write(t, { 'mine.py': source }), '-p', 1, '-s', 1, ...flags]);
  assert.equal(JSON.parse((await check(python('', 'False'), '--json')).stdout).batched, true);
  assert.match(
    (await check(python('import decimal', 'False'))).stdout,
    /Many games +need a process each, which is slow: mine\.py:2 imports decimal/,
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

const WITH_FORKS = 'import logging';

for (const [where, top, idle, init, error] of [
  ['a turn', '', '{}[view.x, view.y]', 'pass', 'KeyError'],
  ['its constructor', '', 'False', 'self.field.widht', 'AttributeError'],
  ['a fork', WITH_FORKS, 'view.tick > 9 and 1 / 0', 'pass', 'ZeroDivisionError'],
  ["a fork's constructor", WITH_FORKS, 'False', '1 / 0', 'ZeroDivisionError'],
]) {
  test(`a team that raises in ${where} is played alone once, and has the same faults`, PYTHON, async (t) => {
    const paths = [write(t, { 'mine.py': python(top, idle, init) }), join(ROOT, 'starters/team.py')];
    const settle = t.mock.method(Batches.prototype, 'settle');
    const { results } = await assertSameAsAlone(paths, { count: 4 });
    assert.deepEqual(new Set(results.map(({ fault }) => fault.error)), new Set([error]));
    const settled = settle.mock.calls.filter(({ arguments: [, , batched] }) => batched);
    const replayed = await Promise.all(
      settled.map(async (call) => (await call.result) !== call.arguments[2]),
    );
    assert.deepEqual(replayed.slice(0, 3), [true, false, false]);
  });
}

test('a fault that a shared process words otherwise is always played alone', PYTHON, async (t) => {
  const path = write(t, { 'mine.py': python('import math', 'int(str(math))') });
  const { whyAlone, results } = await assertSameAsAlone([path, 'kickers'], { count: 4 });
  assert.equal(whyAlone, undefined);
  assert.match(results[3].fault.words, /module 'math' (from|\(built-in)/);
});

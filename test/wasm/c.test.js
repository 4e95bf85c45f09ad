// One file, so that one warm compiler serves all these teams.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, test } from 'node:test';
import { seededRandom, teamSeed } from '../../dist/game/chance.js';
import { ACTIONS } from '../../dist/game/directions.js';
import { compile, findCompiler } from '../../dist/pack/c/compiler.js';
import { buildRequest } from '../../dist/pack/c/language.js';
import { packTeam } from '../../dist/pack/pack.js';
import { TeamSources } from '../../dist/pack/sources.js';
import { loadTeam } from '../../dist/run/load.js';
import { LINUX } from '../programs/support.js';
import { fixture, run, runJson, scratch, start } from '../support/cli.js';
import { needsCompiler } from '../support/compiler.js';
import { processesUnder } from '../support/processes.js';
import { until } from '../support/until.js';
import { kickers, sparring } from './support.js';

const compilerUnder = (pid) => processesUnder(pid, /pack.c.process\.js/)[0];

const RULES = ['tcl', 'classic'];
const PLAYERS = [1, 2, 3, 4].map((n) => `int UN(player${n})(int *a, int b, int x, int y) { return go(b); }`);
const teamWith = (code) => ['#include "players.h"', code, ...PLAYERS].join('\n');
const ENDLESS = '#if __INCLUDE_LEVEL__ < 60\n#include "main.c"\n#include "main.c"\n#endif';
const requestFor = (folder) =>
  buildRequest(new TeamSources({ entry: join(folder, 'main.c'), root: folder, folder }));

async function assertPlaysAsKickers(t, team, options) {
  const [play, model] = [sparring(t, team, options), sparring(t, kickers)];
  for (const rules of RULES) {
    const settings = { rules, points: 3, seed: 5 };
    const { actions } = await model(settings);
    assert.deepEqual((await play(settings)).actions, actions);
    assert.deepEqual((await play({ ...settings, west: team })).actions, actions);
  }
}

async function refusalOf(t, files) {
  const refusal = await packTeam(scratch(t, files)).then(
    () => assert.fail('it was accepted'),
    (error) => error,
  );
  return {
    message: refusal.message,
    excerpt: refusal.excerpt,
    violation: refusal.failure.kind === 'violation',
  };
}

describe('teams in C', needsCompiler, () => {
  test('the kickers play as the built-in ones do, in the sandbox and trusted', async (t) => {
    const team = await loadTeam(fixture('c/kickers'));
    assert.equal(team.name, 'Kickers in C');
    await assertPlaysAsKickers(t, team);
    await assertPlaysAsKickers(t, team, { trust: true });
  });

  test('a folder from 1995 plays as it is, on the field of either rule set', async (t) => {
    const folder = scratch(t, {
      'soccer.h': '#error ours is used',
      makefile: 'east.o: main.c',
      'east.o': Buffer.of(1, 3, 0, 255),
      'main.c~': 'not C',
      'first try.c': teamWith('not C either'),
    });
    symlinkSync('../../players.h', join(folder, 'players.h'));
    for (const name of readdirSync(fixture('c/veteran'))) {
      const text = readFileSync(fixture(`c/veteran/${name}`), 'utf8');
      writeFileSync(join(folder, name), `/* René */\n${text}`.replaceAll('\n', '\r\n'), 'latin1');
    }
    const team = await loadTeam(folder);
    assert.equal(team.name, 'Veterans');
    await assertPlaysAsKickers(t, team);

    const play = sparring(t, team);
    for (const _again of [1, 2]) {
      assert.deepEqual((await play()).log, ['game 101 on 79 by 33, 2607 squares']);
      assert.deepEqual((await play({ rules: 'classic' })).log, ['game 101 on 80 by 23, 1840 squares']);
    }

    const copy = scratch(t);
    for (const file of team.files) cpSync(file, join(copy, relative(team.root, file)));
    assert.equal((await packTeam(copy)).hash, team.hash);
  });

  test('early C++ plays, its files last for one game, and any other number means stay', async (t) => {
    const play = sparring(t, await loadTeam(fixture('c/learner')));
    for (const _again of [1, 2]) {
      const { log, actions } = await play({ rules: 'classic' });
      assert.deepEqual(log, ['found -1', 'saved 42']);
      assert.deepEqual(
        new Set(actions.filter((_, tick) => tick % 2 === 0)),
        new Set([ACTIONS.indexOf('STAY')]),
      );
    }
  });

  test('new writes a starter that beats random', async (t) => {
    const path = join(scratch(t), 'mon équipe.c');
    assert.equal((await run(['new', path, '--language', 'c'])).status, 0);
    const env = { ...process.env, XDG_CACHE_HOME: scratch(t) };
    assert.equal((await runJson(['play', path, 'random', '-p', 1], { env })).west.name, 'Mon Équipe');
    const { wins } = await runJson(['compare', path, 'random', '--games', 10, '-s', 1, '--jobs', 1]);
    assert.equal(wins, 10);
  });

  describe('under the judge', () => {
    const TRICKS = fixture('c/tricks.c');
    const source = readFileSync(TRICKS, 'utf8');
    const tricks = source.match(/enum { (.*) }/)[1].match(/[A-Z_]+/g);
    const placeOf = (mark) =>
      `tricks.c:${source.split('\n').findIndex((line) => line.includes(`/* ${mark} */`)) + 1}`;
    const judged = async (t, options) => {
      const play = sparring(t, await packTeam(TRICKS), options);
      return (trick, settings, keep) => play({ points: tricks.indexOf(trick) + 1, ...settings }, keep);
    };

    test("rand has 31 bits of the team's stream, whatever srand is given", async (t) => {
      const play = await judged(t);
      for (const seed of [1, 2, 1]) {
        const random = seededRandom(teamSeed(seed, 'east'));
        const draw = () => Math.floor(random() * 2 ** 31);
        assert.deepEqual((await play('DICE', { seed })).log, [`${draw()} ${draw()} ${2 ** 31 - 1}`]);
      }
    });

    test('megabytes of printing go to a capped log and do not change the game', async (t) => {
      const play = await judged(t);
      const settings = { rules: 'classic', seed: 3 };
      const { notes, log, actions } = await play('CHATTER', settings);
      assert.deepEqual((await play('CHATTER', settings, 'actions')).actions, actions);
      assert.deepEqual(
        [notes[1].tick, notes[1].log[0], notes[1].log.at(-1)],
        [8, 'tick 8', 'and no end of line'],
      );
      assert.deepEqual(notes[0].marks, [
        { kind: 'label', at: { x: 3, y: 4 }, text: 'here', color: 'red' },
        { kind: 'line', from: { x: 1, y: 2 }, to: { x: 3, y: 4 } },
        { kind: 'square', at: { x: 5, y: 6 }, color: 'blue' },
      ]);
      assert.match(log.at(-1), /capped/);
    });

    test('there are no real files, environment or time, and no senses between turns', async (t) => {
      const { log } = await (await judged(t, { trust: true }))('SNOOP');
      assert.deepEqual(new Set(log), new Set(['file 0, variable 0, time 0', 'senses 0 0']));
    });

    test('a crash names its cause, line and function', async (t) => {
      const play = await judged(t);
      const crashes = {
        DIVIDE: `divide by zero, in share\n  called from ${placeOf('CALLER')}`,
        NULL_POINTER: 'used a null pointer, in ',
        WILD_POINTER: 'memory access out of bounds',
        ASSERT: 'an assertion failed, in ',
        ABORT: 'called abort(), in ',
        EXIT: 'called exit(3), in ',
      };
      for (const [trick, cause] of Object.entries(crashes)) {
        const { fault } = (await play(trick)).result;
        assert.equal(fault.kind, 'crash');
        assert.ok(fault.message.startsWith(`${placeOf(trick)}: ${cause}`), fault.message);
      }
      assert.match((await play('RECURSE')).result.fault.message, /a full stack\), in dive/);
      assert.deepEqual((await play('EXIT')).log, ['last words']);
      assert.equal((await play('DICE')).result.ending, 'points');
    });

    test('a hoard and an endless loop forfeit', async (t) => {
      const play = await judged(t, { limits: { memoryMb: 16, turnMs: 100 } });
      const { fault } = (await play('HOARD')).result;
      assert.deepEqual([fault.side, fault.kind], ['east', 'memory']);
      assert.match(fault.message, /more than 16 MB/);
      assert.equal((await play('LOOP')).result.fault.kind, 'timeout');
    });
  });

  test("reaching for the engine's state is a violation, however the names are spelt", async (t) => {
    const cheat = `#define OF(thing, axis) thing##_##axis
      extern int OF(ball, x), field[MAX_X][MAX_Y];
      int go(int b) { field[OF(ball, x)--][1] = EMPTY; return b; }`;
    assert.deepEqual(await refusalOf(t, { 'main.c': teamWith(cheat) }), {
      message: "reaches for the engine's ball_x, field (rule 99)",
      excerpt: undefined,
      violation: true,
    });
  });

  test('a misspelt name is an ordinary error, at its line', async (t) => {
    const variable = await refusalOf(t, { 'main.c': teamWith('int go(int b) { /* é */ return ball_x; }') });
    assert.deepEqual(variable, {
      message: "main.c:2:32: use of undeclared identifier 'ball_x'",
      excerpt: `  2 | int go(int b) { /* é */ return ball_x; }\n    | ${' '.repeat(31)}^`,
      violation: false,
    });
    const code = '/* chose */ int choose(int b) { return b; }\nint go(int b) { return chose(b); }';
    const { message, violation } = await refusalOf(t, { 'main.c': teamWith(code) });
    assert.deepEqual(
      [message, violation],
      ['main.c:3:24: chose is not defined. Did you mean choose?', false],
    );
  });

  test("the compiler sees only the team's own files", async (t) => {
    const secret = join(scratch(t, { 'secret.h': 'int go(int b) { return b; }' }), 'secret.h');
    for (const directive of ['include', 'embed']) {
      const { message } = await refusalOf(t, { 'main.c': teamWith(`#${directive} "${secret}"`) });
      assert.match(message, /^main\.c:2:\d+: '.*secret\.h' file not found$/);
    }
  });

  test('the cache goes by content, and one that cannot be written is no matter', async (t) => {
    const usual = process.env.XDG_CACHE_HOME;
    t.after(() => Object.assign(process.env, { XDG_CACHE_HOME: usual }));
    const source = teamWith('#include "way.h"\nint go(int b) { return WAY; }');
    const folder = scratch(t, { 'a/one.c': source, 'a/way.h': '#define WAY N', blocked: 'a file' });
    const [team, entries] = [join(folder, 'a/one.c'), join(folder, 'cache/gridsoccer/c')];

    process.env.XDG_CACHE_HOME = join(folder, 'cache');
    const { code } = await packTeam(team);
    const [entry] = readdirSync(entries);
    writeFileSync(join(entries, entry), JSON.stringify({ ...code, fromCache: true }));
    cpSync(join(folder, 'a'), join(folder, 'b'), { recursive: true });
    assert.equal((await packTeam(join(folder, 'b/one.c'))).code.fromCache, true);

    writeFileSync(join(folder, 'b/way.h'), '#define WAY S');
    assert.notEqual((await packTeam(join(folder, 'b/one.c'))).code.build.module, code.build.module);

    process.env.XDG_CACHE_HOME = join(folder, 'blocked');
    assert.deepEqual((await packTeam(team)).code, code);
  });

  test('a compile that never ends is refused, or stopped by a signal', LINUX, async (t) => {
    const folder = scratch(t, { 'main.c': ENDLESS });
    await assert.rejects(
      compile(findCompiler(), requestFor(folder), { limitMs: 500 }),
      /took more than 0.5 s/,
    );

    const stop = new AbortController();
    const packing = packTeam(folder, { signal: stop.signal });
    await until(() => compilerUnder(process.pid));
    stop.abort();
    await assert.rejects(packing, { name: 'AbortError' });

    const { child, finished } = start([
      'tournament',
      folder,
      'kickers',
      '--out',
      join(scratch(t), 'results'),
    ]);
    await until(() => compilerUnder(child.pid));
    child.kill('SIGINT');
    assert.equal((await finished).status, 130);
  });

  test('a compiler that is killed is started again, and only its CPU time counts', LINUX, async (t) => {
    const folder = scratch(t, {
      'main.c': teamWith('int go(int b) { return b; }'),
      'idle.cjs': 'process.cpuUsage = () => ({ user: 0, system: 0 });',
    });
    const usual = process.env.NODE_OPTIONS ?? '';
    t.after(() => Object.assign(process.env, { NODE_OPTIONS: usual }));
    // A compiler that is already running, and so has a true clock, is stopped by this.
    await assert.rejects(
      compile(findCompiler(), requestFor(scratch(t, { 'main.c': ENDLESS })), { limitMs: 1 }),
      /of CPU time/,
    );
    await until(() => !compilerUnder(process.pid));
    // The next ones seem to use none, while they take seconds by the clock.
    process.env.NODE_OPTIONS = `--require ${JSON.stringify(join(folder, 'idle.cjs'))}`;
    const compiling = compile(findCompiler(), requestFor(folder), { limitMs: 1 });
    const first = await until(() => compilerUnder(process.pid));
    process.kill(first, 'SIGKILL');
    assert.equal((await compiling).kind, 'wasm');
    assert.notEqual(compilerUnder(process.pid), first);
  });
});

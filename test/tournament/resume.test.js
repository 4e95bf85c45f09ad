import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tournament } from '../../dist/node.js';
import { CLI, fixture, run, runJson, scratch, start } from '../support/cli.js';
import { skipUnless } from '../support/programs.js';
import { hold, readCsv, readResult, tournamentArguments } from '../support/tournament.js';
import { until } from '../support/until.js';

const TEAMS = ['kickers', 'wall', 'spaniels', 'rollers', '-s', 4];
const LONG = [...TEAMS, '--games', 400];
const journalOf = (cwd) => join(cwd, 'results/journal.jsonl');
const underWay = (cwd) => until(() => existsSync(journalOf(cwd)) && statSync(journalOf(cwd)).size > 2000);
const onPosix = skipUnless(process.platform !== 'win32', 'needs POSIX signals and limits');

let unbroken;
async function assertResumes(t, cwd) {
  unbroken ??= await hold(scratch(t), ...LONG);
  const resumed = await hold(cwd, ...LONG);
  assert.ok(resumed.played > 0 && resumed.played < 2400, `played ${resumed.played}`);
  assert.deepEqual(resumed.standings, unbroken.standings);
  assert.equal(readResult(cwd, 'journal.jsonl').trimEnd().split('\n').map(JSON.parse).length, 2 + 2400);
}

for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`resumes after ${signal} to the standings of an unbroken run`, onPosix, async (t) => {
    const cwd = scratch(t);
    const { child, finished } = start(tournamentArguments(...LONG), { cwd });
    await underWay(cwd);
    child.kill(signal);
    const { status, stderr } = await finished;
    if (signal === 'SIGINT') assert.deepEqual([status, /same command/.test(stderr)], [130, true]);
    await assertResumes(t, cwd);
  });
}

test('a write that fails says so, and the same command resumes', onPosix, async (t) => {
  const cwd = scratch(t);
  // A limit on file size tears a line just as a full disk does.
  const command = [
    '-c',
    'ulimit -f 100; exec "$@"',
    'sh',
    process.execPath,
    CLI,
    ...tournamentArguments(...LONG).map(String),
  ];
  const { status, stderr } = spawnSync('sh', command, { cwd, encoding: 'utf8' });
  assert.equal(status, 2, stderr);
  assert.match(stderr, /too large.*run the same command again/);
  await assertResumes(t, cwd);
});

test('a torn last line, CRLF and a byte-order mark lose nothing else', async (t) => {
  const cwd = scratch(t);
  const whole = await hold(cwd, ...TEAMS);
  const text = readFileSync(journalOf(cwd), 'utf8');
  for (const [edited, played] of [
    [text.slice(0, -30), 1],
    [text.slice(0, -1), 0],
    [`\ufeff${text.replaceAll('\n', '\r\n')}\r\n`, 0],
    [text.slice(0, 20), 24],
  ]) {
    writeFileSync(journalOf(cwd), edited);
    const resumed = await hold(cwd, ...TEAMS);
    assert.deepEqual([resumed.played, resumed.standings], [played, whole.standings]);
    assert.equal((await hold(cwd, ...TEAMS)).played, 0);
  }
});

test('with no --seed it keeps the one that it drew, and more --games adds to what is there', async (t) => {
  const cwd = scratch(t);
  const first = await hold(cwd, 'kickers', 'wall');
  const journal = readResult(cwd, 'journal.jsonl');
  const second = await hold(cwd, 'kickers', 'wall', '--games', 6);
  assert.deepEqual([second.seed, second.played, second.games], [first.seed, 2, 6]);
  assert.ok(readResult(cwd, 'journal.jsonl').startsWith(journal));
  assert.equal(
    (await runJson(['tournament', 'kickers', 'wall', '--out', 'results', '-p', 2], { cwd })).games,
    6,
  );
});

test('refuses other rules, a damaged journal and a newer one, and changes nothing', async (t) => {
  const cwd = scratch(t);
  await hold(cwd, ...TEAMS);
  const text = readFileSync(journalOf(cwd), 'utf8');
  for (const [journal, flags, message] of [
    [text, ['--rules', 'classic'], /--rules tcl \(not --rules classic\)/],
    [text, ['-p', 3, '--turn-ms', 50], /--points 2 .* and --turn-ms 1000/],
    [text, ['-s', 5], /--seed 4/],
    [text.replace('"pair":', '"pair:'), [], /line 3 is damaged/],
    [
      text.replace(/"winner":"(\w+)"/, (_, side) => `"winner":"${side === 'west' ? 'east' : 'west'}"`),
      [],
      /line 3 is damaged \(its winner contradicts its score\)/,
    ],
    [text.replace('"ending":"points"', '"ending":"forfeit"'), [], /line 3 is damaged \(its ending/],
    [text.replace('"version":3', '"version":4'), [], /version 4, and this/],
    [text.replaceAll('\n', '\r'), [], /not the journal/],
    ['my own notes', [], /not the journal/],
  ]) {
    writeFileSync(journalOf(cwd), journal);
    const { status, stderr } = await run(tournamentArguments(...TEAMS, ...flags), { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
    assert.equal(readFileSync(journalOf(cwd), 'utf8'), journal);
  }
});

test('refuses a second run at the same time', async (t) => {
  const cwd = scratch(t);
  const { child, finished } = start(tournamentArguments(...TEAMS, '--games', 100_000, '--jobs', 1), { cwd });
  await underWay(cwd);
  const { status, stderr } = await run(tournamentArguments(...TEAMS), { cwd });
  child.kill();
  await finished;
  assert.equal(status, 2);
  assert.match(stderr, /another run is using it/);
});

test("refuses to overwrite files that are not a tournament's", async (t) => {
  const cwd = scratch(t, { 'results/standings.csv': 'last year' });
  await assert.rejects(
    tournament(['kickers', 'wall'], { out: join(cwd, 'results') }),
    /standings\.csv would be overwritten/,
  );
  assert.equal(readResult(cwd, 'standings.csv'), 'last year');
});

test('a folder of format version 1 opens whole, and its games can be seen again', async (t) => {
  const cwd = scratch(t);
  cpSync(fixture('formats/tournament-v1'), cwd, { recursive: true });
  const stored = { standings: readResult(cwd, 'standings.csv'), games: readCsv(cwd, 'games.csv') };
  assert.equal((await hold(cwd, 'class', 'wall', 'random')).played, 0);
  assert.equal(readResult(cwd, 'standings.csv'), stored.standings);
  // A game lost by disqualification has a fault and a command only if the violation was in it.
  const comparable = (game) =>
    game.ending === 'disqualification' ? [game.west, game.east, game.seed, game.winner] : game;
  assert.deepEqual(readCsv(cwd, 'games.csv').map(comparable), stored.games.map(comparable));
  const game = stored.games.find(({ ending }) => ending === 'points');
  const again = await runJson(game.command.split(' ').slice(1), { cwd: join(cwd, 'results') });
  assert.equal(String(again.ticks), game.ticks);
});

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'csv-parse/sync';
import { analyze, compare, judgeGame, readReplay } from '../../dist/node.js';
import { fixture, run, runJson, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';

const SHORT = { games: 4, seed: 1, points: 2, jobs: 1 };
const strategy = (extension) => fixture(`same-strategy/team.${extension}`);
const withoutCommands = ({ findings, ...rest }) => ({
  ...rest,
  findings: findings.map(({ command, ...finding }) => finding),
});

test("the report leads with findings, whose commands open their moments, and it is compare's games", async () => {
  const args = ['analyze', 'kickers', 'wall', '--games', 20, '--seed', 1];
  const analysis = await runJson([...args, '--jobs', 3]);
  const options = { games: 20, seed: 1, jobs: 1 };
  assert.deepEqual(await analyze('kickers', 'wall', options), analysis);
  const { stats, findings, ...comparison } = analysis;
  assert.deepEqual(comparison, await compare('kickers', 'wall', options));
  assert.deepEqual([stats.a.conceded, stats.b.conceded], [comparison.pointsAgainst, comparison.pointsFor]);

  const { stdout } = await run([...args, '--jobs', 1]);
  assert.equal(findings.length, 3);
  for (const [index, { text, command }] of findings.entries())
    assert.ok(stdout.includes(`${index + 1}. ${text}`) && stdout.includes(command));
  assert.ok(stdout.indexOf(findings[2].command) < stdout.indexOf('Touches a game'));

  const { command, side, tick, player, happensAt } = findings.find(
    ({ kind }) => kind === 'blocked-by-teammates',
  );
  const words = command.split(' ').slice(1);
  assert.match((await run(words)).stdout, new RegExp(`tick +${tick} paused\n +${side} ${player} `));
  const { stdout: later } = await run(words.with(-1, happensAt));
  assert.match(later, new RegExp(`${side} ${player} .* is blocked by a teammate`));
});

test('a command repeats the settings, the scenario and the parameters', async (t) => {
  const cwd = scratch(t, {
    'mine.js': `export default {
      params: { answer: { value: 'STAY', choices: ['STAY', 'KICK'] } },
      create: ({ params }) => ({ act: () => params.answer }),
    };`,
  });
  const flags = '--games 40 --jobs 1 --kicker-follows -p 1 --scenario keeper --set answer=KICK';
  const { findings } = await runJson(['analyze', 'mine.js', 'kickers', '-s', 1, ...flags.split(' ')], {
    cwd,
  });
  const { command } = findings.find(({ kind }) => kind === 'empty-kicks');
  const { stdout } = await run(command.split(' ').slice(1), { cwd });
  assert.match(stdout, /answers KICK: stays[\s\S]*kicker follows, scenario keeper, first to 1/);
});

test('every way of judging a game gives the same analysis and events', needs('python3'), async (t) => {
  const folder = scratch(t);
  async function analysisOf(team, options) {
    const events = join(folder, 'events.jsonl');
    const analysis = withoutCommands(await analyze(team, 'wall', { ...SHORT, ...options, events }));
    return [analysis, readFileSync(events, 'utf8')];
  }
  const inProcess = await analysisOf(strategy('ts'), { trust: true });
  assert.ok(inProcess[0].stats.a.touches > 0);
  assert.deepEqual(await analysisOf(strategy('ts')), inProcess, 'a shared process, a game at a time');
  assert.deepEqual(withoutCommands(await analyze(strategy('ts'), 'wall', SHORT)), inProcess[0], 'and many');
  assert.deepEqual(await analysisOf(strategy('py')), inProcess, 'batched');
});

test('a game that is played again in separate processes is measured once', needs('python3'), async (t) => {
  const folder = scratch(t, {
    'mine.py': `from gridsoccer import Team
class Mine(Team):
    def act(self, view):
        return view.ball_direction if view.tick < 80 else 1 / 0`,
  });
  const { stats, ticks, findings } = await analyze(join(folder, 'mine.py'), 'wall', { ...SHORT, games: 2 });
  assert.ok(ticks >= 160);
  assert.equal(stats.a.turns + stats.b.turns, ticks);
  assert.match(findings[0].text, /forfeited 2 of 2 games.*mine\.py:4.*ZeroDivisionError/s);
});

test('events are the same as CSV and as JSON lines, from a run, a replay and the judge', async (t) => {
  const cwd = scratch(t);
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const { stats } = await analyze('kickers', 'wall', { ...SHORT, events: join(cwd, 'run.CSV') });
  const rows = parse(read('run.CSV'), { columns: true, cast: true });
  const countOf = (team, kind) => rows.filter((row) => row.team === team && row.kind === kind).length;
  assert.deepEqual([countOf('a', 'turnover'), countOf('b', 'race')], [stats.a.turnovers, stats.b.races.won]);

  const second = rows.filter(({ game }) => game === 1);
  const [{ seed }] = second;
  await runJson(['play', 'wall', 'kickers', '-p', 2, '-s', seed, '--save', 'game.json'], { cwd });
  await runJson(['replay', 'game.json', '--events', 'game.jsonl'], { cwd });
  const filled = ({ game, seed, team, ...event }) =>
    Object.fromEntries(Object.entries(event).filter(([, value]) => value !== ''));
  assert.deepEqual(read('game.jsonl').trim().split('\n').map(JSON.parse), second.map(filled));

  const ticks = [];
  await judgeGame({ west: 'wall', east: 'kickers', points: 2, seed, onTick: (tick) => ticks.push(tick) });
  assert.deepEqual(ticks, [...readReplay(join(cwd, 'game.json')).eachTick()]);
});

test('a file that cannot be written is refused before any game, and nothing is lost', async (t) => {
  const cwd = scratch(t, { 'mine.ts': 'export default { create: () => ({ act: () => "STAY" }) };' });
  const mine = join(cwd, 'mine.ts');
  const refusals = [
    [{ events: join(cwd, 'events.txt') }, /ends in \.csv or \.jsonl/],
    [{ html: join(mine, 'page.html') }, /cannot write .*page.html: ENOTDIR/],
    [{ html: cwd }, /it is a folder/],
    [{ html: mine }, /also uses that file/],
  ];
  for (const [options, reason] of refusals) await assert.rejects(analyze(mine, 'wall', options), reason);
  assert.ok(!existsSync(join(cwd, 'events.txt')));

  const { status, stderr } = await run(['replay', fixture('formats/replay-1.json'), '--tick', 1e9]);
  assert.equal(status, 2);
  assert.match(stderr, /--tick 1000000000 is past the end of the game, which has \d+ ticks/);
});

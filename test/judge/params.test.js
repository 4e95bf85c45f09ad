import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { compare, grade, judgeGame, tournament } from '../../dist/node.js';
import { loadTeams } from '../../dist/run/load.js';
import { withValues } from '../../dist/run/params.js';
import { fixture, run, runJson, scratch } from '../support/cli.js';
import { gamesOf, separateGamesOf } from '../support/judge.js';
import { needs } from '../support/programs.js';

const [SCRIPT, PYTHON] = ['ts', 'py'].map((ending) => fixture(`params/team.${ending}`));
const PYTHON_3 = needs('python3');

test(
  'each side gets its own values, in both languages and however the game is played',
  PYTHON_3,
  async (t) => {
    const withBothSides = (team) => [
      withValues(team, { gap: 14, spare_Weight: 2 }),
      withValues(team, { gap: 13, mood: 'keen; très' }),
    ];
    const [script, python] = (await loadTeams([SCRIPT, PYTHON])).map(withBothSides);
    const shared = await gamesOf(t, script)();
    const trusted = await gamesOf(t, script, { trust: true })();
    const forked = await gamesOf(t, python)();
    for (const { result, notes } of [shared, trusted, forked]) {
      assert.deepEqual(
        notes.flatMap(({ log }) => log),
        ['14 keen; très 2.0', '13 keen; très 1.0'],
      );
      assert.deepEqual(result, shared.result);
    }
    assert.deepEqual((await separateGamesOf(t, script)()).result, shared.result);
    assert.deepEqual(shared.result.west.params, { gap: 14, spare_Weight: 2 });
  },
);

test('in a batch, too', PYTHON_3, async () => {
  const params = { a: { gap: 14, mood: 'keen; très' }, b: { gap: 12, mood: 'keen; très' } };
  const options = { params, games: 8, points: 1, seed: 1, jobs: 1 };
  const batched = await compare(PYTHON, SCRIPT, options);
  assert.deepEqual(batched, await compare(SCRIPT, SCRIPT, options));
  assert.deepEqual([batched.params, batched.wins > batched.losses], [params, true]);
});

test('a fault that only a set value brings about is found on its line', async (t) => {
  const source = `export default { params: { way: { value: 'N', choices: ['N', 'up'] } }, create: ({ params }) => ({\n  act() {\n    return params.way;\n  },\n}) };`;
  const west = join(scratch(t, { 'up.js': source }), 'up.js');
  const { fault } = await judgeGame({ west, east: 'kickers', params: { west: { way: 'up' } } });
  assert.match(fault.message, /^up\.js:1:62: answered "up".*\n {2}returned at up\.js:3:/);
});

test('a Python team that has a `params` of its own plays as before', PYTHON_3, async (t) => {
  const source = `from gridsoccer import Team\nclass Mine(Team):\n    params = {"way": {"value": "STAY", "choices": []}}\n    def act(self, view):\n        return self.params["way"]["value"]\n`;
  const [own, kickers] = await loadTeams([join(scratch(t, { 'own.py': source }), 'own.py'), 'kickers']);
  assert.deepEqual([own.params, own.warnings], [undefined, []]);
  assert.equal((await gamesOf(t, [own, kickers])()).result.ending, 'points');
});

test("compare's command repeats the game with its values, and the replay records them", async (t) => {
  const cwd = scratch(t, { 'mine.ts': readFileSync(SCRIPT) });
  const flags = ['--set', 'gap=12', '--set', 'b:gap=14', '--games', 2, '-p', 1, '-s', 1, '--jobs', 1];
  const { stdout } = await run(['compare', 'mine.ts', 'mine.ts', ...flags], { cwd });
  assert.match(stdout, /^mine.ts \(gap=12\) v mine.ts \(gap=14\): 2 games/);
  const [, command] = /gridsoccer (play .*)/.exec(stdout);
  const played = await runJson([...command.split(' '), '--save', 'game.json'], { cwd });
  assert.deepEqual(
    [played.west.params, played.east.params, played.winner],
    [{ gap: 12 }, { gap: 14 }, 'east'],
  );
  assert.equal(JSON.parse(readFileSync(join(cwd, 'game.json'))).version, 3);
  assert.deepEqual(await runJson(['replay', 'game.json'], { cwd }), played);
});

test('a tournament plays, reports and resumes by the values', async (t) => {
  const cwd = scratch(t, { 'mine.ts': readFileSync(SCRIPT) });
  const flags = '--set gap=14 --games 2 -p 1 -s 1 --jobs 1 --out out';
  const { stdout } = await run(['tournament', 'mine.ts', 'kickers', ...flags.split(' ')], { cwd });
  assert.match(stdout, /^mine.ts played with gap=14\.$.*gridsoccer play .* --set (east:)?gap=14/ms);

  const again = (params) =>
    tournament([join(cwd, 'mine.ts'), 'kickers'], { out: join(cwd, 'out'), points: 1, jobs: 1, params });
  const [other, same] = [await again({ 'mine.ts': { gap: 2 } }), await again({ 'mine.ts': { gap: 14 } })];
  assert.deepEqual([other.played, other.standings[1].losses, other.standings[1].id], [2, 2, 'mine.ts']);
  assert.deepEqual([same.played, same.params], [0, { 'mine.ts': { gap: 14 } }]);
  await assert.rejects(again({ 'yours.ts': { gap: 2 } }), /yours.ts: it is not one of the entries/);
});

test("a grading takes an entry's values and an opponent's", async (t) => {
  const cwd = scratch(t, { 'mine.ts': readFileSync(SCRIPT) });
  const params = { 'mine.ts': { gap: 10 }, [SCRIPT]: { gap: 14 } };
  const options = { against: [SCRIPT], out: join(cwd, 'out'), games: 2, points: 1, seed: 1, jobs: 1, params };
  const { grades, params: reported } = await grade([join(cwd, 'mine.ts')], options);
  assert.deepEqual([reported, grades[0].score], [params, 0]);
  const page = readFileSync(join(options.out, grades[0].feedback), 'utf8');
  assert.match(page, /Dials \(gap=10\).*--set gap=1[04] --set east:gap=1[04]/s);
});

test('a wrong --set exits 2 and names the cause', async () => {
  for (const [args, message] of [
    [
      ['check', SCRIPT, '--set', 'gap=99'],
      /^error: cannot set gap to 99: in Dials it must be a whole number/,
    ],
    [['studio', SCRIPT, '--set', 'gaps=3'], /Dials has no parameter gaps/],
    [['play', 'wall', 'cows', '--set', 'gap'], /must be a name and a value/],
    [
      ['play', 'wall', 'cows', '--set', 'north:gap=3'],
      /names the team north, which is none of west, east, wall/,
    ],
  ]) {
    const { status, stderr } = await run(args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

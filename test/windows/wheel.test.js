import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { strToU8, zipSync } from 'fflate';
import { fixture, runJson, scratch } from '../support/cli.js';
import { startWindows, underWine } from './support.js';

/** Windows charges a team by the clock, and Wine is slow. */
const LIMITS = '--load-ms 60000 --turn-ms 20000 --average-ms 1000';
/** Each turn of a program crosses Wine's server, so the games are short. */
const SHORT = `--points 1 --seed 7 --scenario empty-goal ${LIMITS}`;

const KICKER = readFileSync(fixture('params/team.py'), 'utf8').replace('Param(11', 'Param(14');
const FILES = {
  'hangs/main.py':
    'from gridsoccer import Team\nfrom lib.think import think\n\nclass T(Team):\n    def act(self, view):\n        return think()\n',
  'hangs/lib/think.py': 'def think():\n    while True:\n        pass\n',
  'hangs.js': 'export default { create: () => ({\n  act() {\n    for (;;);\n  },\n}) };\n',
  'class.zip': zipSync({
    'Student A/team.zip': zipSync({ 'team.py': strToU8(KICKER) }),
    'Student B/team.py': strToU8(KICKER),
    'Student B/why?.txt': strToU8(''),
  }),
};

test('the wheel on Windows', underWine, async (t) => {
  const cwd = scratch(t, FILES);
  const run = await startWindows(t, cwd);
  async function succeed(line) {
    const finished = await run(line);
    assert.equal(finished.status, 0, finished.stdout + finished.stderr);
    return finished;
  }
  const jsonOf = async (line) => JSON.parse((await succeed(`${line} --json`)).stdout);
  const onLinux = (line) => runJson(line.split(' ').slice(1), { cwd });

  await t.test('new prints a command that cmd runs, which asks for no bubblewrap', async () => {
    const { stdout } = await succeed('gridsoccer new "my é & co.py"');
    const [command] = /gridsoccer play .*/.exec(stdout);
    assert.equal(command, 'gridsoccer play "my é & co.py" random');
    const played = await succeed(`${command} ${SHORT}`);
    assert.match(played.stdout, /My É Co \(west\) won/);
    assert.match(played.stderr, /^warning: On Windows, teams in Python .* are not isolated/);
    assert.doesNotMatch(played.stderr, /bubblewrap/);
  });

  await t.test('check passes a team', async () => {
    assert.equal((await jsonOf(`gridsoccer check "my é & co.py" --points 1 ${LIMITS}`)).ok, true);
  });

  await t.test('play and compare give the games of Linux, in Python and TypeScript', async () => {
    for (const name of ['mine.py', 'mine.ts']) await succeed(`gridsoccer new ${name}`);
    for (const line of [
      `gridsoccer play mine.py mine.ts ${SHORT}`,
      `gridsoccer compare mine.py mine.ts --games 4 --jobs 2 ${SHORT}`,
    ])
      assert.deepEqual(await jsonOf(line), await onLinux(line));
  });

  await t.test('a timeout has its line', async () => {
    for (const [team, place] of [
      ['hangs', ['lib/think.py', 2]],
      ['hangs.js', ['hangs.js', 3]],
    ]) {
      const { fault } = await jsonOf(`gridsoccer play ${team} wall --load-ms 60000 --turn-ms 300`);
      assert.deepEqual([fault.kind, fault.file, fault.line], ['timeout', ...place]);
    }
  });

  await t.test('grade marks a download, and holds what Windows cannot unpack', async () => {
    const flags = `--against kickers --games 2 --points 1 --seed 7 --out marks --trust ${LIMITS}`;
    const { grades, held } = await jsonOf(`gridsoccer grade class.zip ${flags}`);
    assert.deepEqual([grades.length, held.length], [1, 1]);
    assert.match(held[0].reason, /why\?\.txt has a name that no file on Windows can have/);
    const elsewhere = await onLinux(`gridsoccer grade class.zip ${flags.replace('marks', 'linux')}`);
    assert.equal(grades[0].score, elsewhere.grades.find(({ id }) => id === grades[0].id).score);
  });

  await t.test('a file that another program holds is named, and stays whole', async () => {
    await onLinux('gridsoccer play --points 1 --save saved/game.json');
    const saved = () => readFileSync(join(cwd, 'saved/game.json'), 'utf8');
    const before = saved();
    const { status, stderr } = await run('gridsoccer play --points 2 --save saved\\game.json --json', {
      holding: ['saved/game.json'],
    });
    assert.equal(status, 2);
    assert.match(stderr, /^error: cannot write saved.game\.json: Windows refuses, .*open in another program/);
    assert.deepEqual([saved(), readdirSync(join(cwd, 'saved'))], [before, ['game.json']]);
  });

  await t.test('a drive that is not there is an error like any other', async () => {
    const { status, stderr } = await run('gridsoccer play --save Q:\\games\\game.json');
    assert.equal(status, 2);
    assert.match(stderr, /^error: cannot write Q:/);
  });

  await t.test("the studio's Node ends with the command", async () => {
    const { stdout } = await run('gridsoccer studio --port 0', { killedOnceItPrints: true });
    assert.match(stdout, /^The studio is at http/);
  });
});

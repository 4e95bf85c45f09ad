import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { seededRandom, teamSeed } from '../../dist/game/chance.js';
import { playGame, teams } from '../../dist/index.js';
import { ProcessTree, startTimeOf } from '../../dist/process/usage.js';
import { pairSeed } from '../../dist/stats/pairs.js';
import { CLI, fixture, ROOT, run, runJson, scratch, start } from '../support/cli.js';
import { processesUnder } from '../support/processes.js';
import { skipUnless } from '../support/programs.js';
import { until } from '../support/until.js';

test('counts side-swapped pairs that share a seed, for the first team', async () => {
  const games = [0, 1, 2, 3, 4].flatMap((pair) => {
    const settings = { rules: 'classic', points: 3, seed: pairSeed(9, pair) };
    const [asWest, asEast] = [
      playGame({ ...settings, west: teams.wall, east: teams.kickers }),
      playGame({ ...settings, west: teams.kickers, east: teams.wall }),
    ];
    return [
      [asWest.west.score, asWest.east.score],
      [asEast.east.score, asEast.west.score],
    ];
  });
  const json = await runJson([
    'compare',
    'wall',
    'kickers',
    '--games',
    10,
    '--rules',
    'classic',
    '-p',
    3,
    '-s',
    9,
  ]);
  const wins = games.filter(([own]) => own === 3).length;
  assert.deepEqual([json.games, json.wins, json.losses, json.winRate], [10, wins, 10 - wins, wins / 10]);
  assert.equal(
    json.pointsAgainst,
    games.reduce((sum, [, conceded]) => sum + conceded, 0),
  );
  assert.deepEqual([json.rules, json.kickerFollows, json.seed, json.points], ['classic', false, 9, 3]);
});

test('two teams that never score draw by stalemate', async (t) => {
  const idle = join(
    scratch(t, { 'idle.js': "export default { name: 'Idle', create: () => ({ act: () => 'STAY' }) };" }),
    'idle.js',
  );
  const { draws, stalemates, winRate, verdict } = await runJson(['compare', idle, idle, '--games', 4]);
  assert.deepEqual([draws, stalemates, winRate, verdict], [4, 4, 0.5, 'undecided']);
});

test('--until-decided stops early, at the same game on any number of cores', async () => {
  const args = ['compare', 'wall', 'kickers', '--until-decided', '-s', 2];
  const json = await runJson([...args, '--jobs', 1]);
  assert.deepEqual([json.verdict, json.stoppedBy], ['better', 'test']);
  assert.ok(json.games < 400);
  assert.deepEqual(await runJson([...args, '--jobs', 3]), json);
});

test(
  'the printed command replays the worst loss, whatever the path holds',
  skipUnless(process.platform !== 'win32', 'needs a POSIX shell'),
  async (t) => {
    const name = "it's $(mine).ts";
    const cwd = scratch(t, { [name]: readFileSync(join(ROOT, 'starters/team.ts')) });
    const { stdout } = await run(
      ['compare', name, 'wall', '--games', 20, '-s', 1, '-p', 4, '--kicker-follows'],
      { cwd },
    );
    assert.match(stdout, /Win rate .*95% interval/);
    const [, own, conceded, command] = /worst loss, (\d)-(\d):\n +gridsoccer (.*)/.exec(stdout);
    const output = execFileSync('sh', ['-c', `"$0" "$1" ${command} --json`, process.execPath, CLI], {
      cwd,
      stdio: 'pipe',
    });
    const { west, east } = JSON.parse(output);
    const [mine, wall] = west.name === 'Wall' ? [east, west] : [west, east];
    assert.deepEqual([mine.score, wall.score], [Number(own), Number(conceded)]);
  },
);

test('forfeits are counted, and the first is explained', async () => {
  const { status, stdout } = await run(['compare', 'kickers', fixture('bad-teams/throws.js'), '--games', 20]);
  assert.equal(status, 0);
  assert.match(stdout, /Kickers is better than Throws/);
  assert.match(stdout, /Throws forfeited 20 games.*throws\.js:2/);
});

for (const [flags, message] of [
  [['--games', 7], /--games.*even/],
  [['--jobs', 0], /--jobs/],
  [['--turn-ms', 'soon'], /--turn-ms/],
  [['--margin', 5], /--margin goes with --until-decided/],
]) {
  test(`refuses ${flags.join(' ')}`, async () => {
    const { status, stderr } = await run(['compare', 'wall', 'kickers', ...flags]);
    assert.equal(status, 2);
    assert.match(stderr, message);
  });
}

for (const [isolation, env] of [
  ['as installed', process.env],
  ['without bubblewrap', { PATH: '' }],
]) {
  test(
    `Ctrl-C prints what is known and leaves no process, ${isolation}`,
    skipUnless(process.platform === 'linux', 'needs /proc'),
    async () => {
      const args = [
        'compare',
        fixture('bad-teams/loops.js'),
        'kickers',
        '--games',
        1_000_000,
        '--turn-ms',
        600_000,
        '--jobs',
        2,
        '--json',
      ];
      const { child, finished } = start(args, { env });
      const tree = new ProcessTree(child.pid);
      await until(() => processesUnder(child.pid, /^(?![^\0]*bwrap).*\0shared\0/).length >= 2);
      const family = tree.members();
      child.kill('SIGINT');
      const { status, stdout } = await finished;
      assert.deepEqual(
        [status, JSON.parse(stdout).stoppedBy, JSON.parse(stdout).games],
        [130, 'interrupt', 0],
      );
      await until(() => !family.some(startTimeOf));
    },
  );
}

test('the first fault is the first forfeit in game order, and not an earlier failure in gameOver', async (t) => {
  const cwd = scratch(t, {
    'flaky.js': `export default { name: 'Flaky', create({ random }) {
      const luck = random();
      return { act(view) { if (luck < 0.1) throw new Error(luck); return view.ballDirection; }, gameOver() { throw new Error('late'); } };
    } };`,
  });
  const seeds = Array.from({ length: 100 }, (_, pair) =>
    ['west', 'east'].map((side) => teamSeed(pairSeed(1, pair), side)),
  );
  const lucks = seeds.flat().map((seed) => seededRandom(seed)());
  const first = lucks.findIndex((luck) => luck < 0.1);
  assert.ok(first > 0);
  for (const jobs of [1, 4]) {
    const { stdout } = await run(['compare', 'flaky.js', 'kickers', '-s', 1, '-p', 1, '--jobs', jobs], {
      cwd,
    });
    assert.ok(/The first fault: .*/.exec(stdout)[0].endsWith(`Error: ${lucks[first]}`), stdout);
  }
});

test('a clean sweep that is too short says so, and the games that it asks for are enough', async () => {
  const { stdout } = await run(['compare', 'cows', 'kickers', '--games', 6, '-s', 1]);
  assert.match(stdout, /too short to be sure\. If it went on like this, about 10 games would settle it/);
  for (const flags of [[], ['--until-decided']]) {
    const json = await runJson(['compare', 'cows', 'kickers', '--games', 10, '-s', 1, ...flags]);
    assert.deepEqual([json.verdict, json.pointShare], ['better', 70 / (70 + json.pointsAgainst)]);
    assert.ok(json.pointShareInterval[0] > 0.5);
  }
});

test('the interval of a sequential run is the one that its verdict rests on', async () => {
  const args = ['compare', 'wall', 'kickers', '-s', 2, '-p', 1];
  const { games, pointShareInterval } = await runJson([...args, '--until-decided']);
  const shorter = await runJson([...args, '--until-decided', '--games', games - 2]);
  assert.ok(pointShareInterval[0] > 0.5 && shorter.pointShareInterval[0] <= 0.5);
  assert.deepEqual([shorter.verdict, shorter.stoppedBy], ['undecided', 'games']);
});

test('a team that wins most games narrowly and forfeits the rest is told why it is not better', async (t) => {
  const cwd = scratch(t, {
    'once.js': `export default { name: 'Once', create({ random }) {
      let scored = false;
      if (random() < 0.3) throw new Error('unlucky');
      return { pointWon() { scored = true; }, act(view) {
        if (scored) return 'STAY';
        if (view.around.W === 'ball') return 'KICK';
        const behind = { N: 'NE', NE: 'E', E: 'NE', SE: 'E', S: 'SE', SW: 'S', NW: 'N' };
        return view.around[view.ballDirection] === 'ball' ? behind[view.ballDirection] : view.ballDirection;
      } };
    } };`,
    'idle.js': "export default { name: 'Idle', create: () => ({ act: () => 'STAY' }) };",
  });
  const { stdout } = await run(['compare', 'once.js', 'idle.js', '--games', 100, '-s', 1, '--trust'], {
    cwd,
  });
  assert.match(stdout, /a forfeit counts as 0-7/);
  assert.match(
    stdout,
    /Once is worse than Idle\.\nOnce won more of the games, but its losses were by more points/,
  );
});

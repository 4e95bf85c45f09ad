// What happens to the machine is held against no team.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DEFAULT_LIMITS } from '../../dist/judge/limits.js';
import { compare, judgeGame } from '../../dist/node.js';
import { loadTeams } from '../../dist/run/load.js';
import { Pool } from '../../dist/run/pool.js';
import { playOn } from '../../dist/run/runners.js';
import { all, BUBBLEWRAP, LINUX, PYTHON, pythonTeam, write } from '../programs/support.js';
import { fixture, ROOT, run, scratch, start } from '../support/cli.js';
import { gamesOf, SHORT_GAME } from '../support/judge.js';
import { processesUnder } from '../support/processes.js';
import { until } from '../support/until.js';

const STARTER = join(ROOT, 'starters/team.py');
const PATIENT = { turnMs: 600_000, averageMs: 600_000 };
const PYTHONS = /^[^\0]*python[^\0]*\0/;
const SHARED = /^(?![^\0]*bwrap).*\0shared\0/;

/** In its first turn it takes a name that can be seen from outside, and waits for a signal. */
const WAITS = pythonTeam(
  `if view.tick < 2:
    ctypes.CDLL(None).prctl(15, b"waiting")
    signal.sigtimedwait([signal.SIGUSR1], 600)`,
  'import ctypes, signal; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])',
);

function isWaiting(pid) {
  try {
    return readFileSync(`/proc/${pid}/comm`, 'utf8') === 'waiting\n';
  } catch {
    return false;
  }
}
const waitingGame = (t, limits = PATIENT) =>
  judgeGame({ ...SHORT_GAME, west: write(t, { 'mine.py': WAITS }), east: 'kickers', limits });
const waitingTeam = (but) =>
  until(() => processesUnder(process.pid, PYTHONS).find((pid) => pid !== but && isWaiting(pid)));

for (const victim of ['its game', 'its interpreter']) {
  test(`kill -9 of ${victim} costs a team in Python nothing`, all(PYTHON, LINUX), async (t) => {
    const game = waitingGame(t);
    const first = await waitingTeam();
    process.kill(victim === 'its game' ? first : processesUnder(process.pid, PYTHONS)[0], 'SIGKILL');
    process.kill(await waitingTeam(first), 'SIGUSR1');
    assert.equal((await game).ending, 'points');
  });
}

test('a team that is killed twice forfeits', all(PYTHON, LINUX), async (t) => {
  const game = waitingGame(t);
  const first = await waitingTeam();
  process.kill(first, 'SIGKILL');
  process.kill(await waitingTeam(first), 'SIGKILL');
  assert.match((await game).fault.message, /^its process was ended by Killed$/);
});

test('a timeout that does not happen again is no fault', all(PYTHON, LINUX), async (t) => {
  const limits = { ...PATIENT, turnMs: 3000 };
  const game = waitingGame(t, limits);
  process.kill(await waitingTeam(await waitingTeam()), 'SIGUSR1');
  assert.equal((await game).ending, 'points');
});

test('kill -9 of a shared process changes no result', LINUX, async () => {
  const args = [join(ROOT, 'starters/team.ts'), 'wall'];
  const options = { games: 400, seed: 1, points: 1, jobs: 1 };
  let killed = 0;
  const onProgress = () => {
    for (const pid of killed < 2 ? processesUnder(process.pid, SHARED) : [])
      killed += process.kill(pid, 'SIGKILL');
  };
  assert.deepEqual(await compare(...args, { ...options, onProgress }), await compare(...args, options));
  assert.equal(killed, 2);
});

test('a worker that dies is replaced, and a job that kills every worker is named', async (t) => {
  const [west, east] = await loadTeams(['kickers', 'wall']);
  const game = { west, east, settings: SHORT_GAME };
  const pool = new Pool(1);
  t.after(() => pool.close());
  const workers = [];
  const note = (worker) => workers.push(worker);
  process.on('worker', note);
  t.after(() => process.off('worker', note));

  const before = await playOn(pool, game, DEFAULT_LIMITS, 'result');
  await workers[0].terminate();
  assert.deepEqual(await playOn(pool, game, DEFAULT_LIMITS, 'result'), before);
  assert.equal(workers.length, 2);
  const deadly = { ...game, settings: { ...SHORT_GAME, points: 0 } };
  await assert.rejects(
    playOn(pool, deadly, DEFAULT_LIMITS, 'result'),
    /3 workers died while playing Kickers v Wall with seed 1/,
  );
});

test('a create that outlasts the limit on a turn stays in the shared process', LINUX, async (t) => {
  const path = write(t, {
    'slow.js': `export default { name: 'Slow', create() {
      let bits = 1;
      for (let spin = 0; spin < 1e9; spin++) bits = Math.imul(bits, 31) ^ spin;
      return { act: (view) => (bits === 0.5 ? 'N' : view.ballDirection) };
    } };`,
  });
  const limits = { turnMs: 400, loadMs: 600_000, averageMs: 600_000 };
  const play = gamesOf(t, await loadTeams([path, 'kickers']), { limits });
  const { result, actions } = await play();
  assert.deepEqual([result.ending, actions.length], ['points', result.ticks]);
  assert.deepEqual(processesUnder(process.pid, /\0separate\0/), []);
});

test('a timeout in gameOver is reported in every game under the full limit, and changes nothing', async (t) => {
  const path = write(t, {
    'sulks.js':
      "export default { name: 'Sulks', create: () => ({ act: () => 'STAY', gameOver() { for (;;); } }) };",
  });
  const play = gamesOf(t, await loadTeams([path, 'kickers']), { limits: { turnMs: 100 } });
  const { result, actions } = await play();
  assert.deepEqual([result.ending, actions.length], ['points', result.ticks]);
  assert.deepEqual(
    result.gameOverFaults.map(({ message }) => message),
    ['gameOver took more than 100 ms'],
  );
});

test('a temporary folder that cannot be written stops the run, and rejects nobody', PYTHON, async (t) => {
  const cwd = scratch(t, {
    'class/a.py': readFileSync(STARTER),
    'class/b.py': readFileSync(STARTER),
    full: 'a file',
  });
  const env = { ...process.env, TMPDIR: join(cwd, 'full') };
  const { status, stdout, stderr } = await run(
    ['tournament', 'class', 'wall', 'kickers', '--out', 'out', '--trust'],
    { cwd, env },
  );
  assert.deepEqual([status, stdout], [2, '']);
  assert.ok(stderr.includes(`cannot write to the temporary folder ${env.TMPDIR}`), stderr);
});

test("the next run clears a killed one's copies of teams, and no living one's", BUBBLEWRAP, async (t) => {
  const env = { ...process.env, TMPDIR: scratch(t) };
  const { child, finished } = start(
    ['play', fixture('programs/stubborn.sh'), 'kickers', '--turn-ms', 3_600_000],
    { env },
  );
  await until(() => processesUnder(child.pid, /^sleep\0/).length >= 2);
  await run(['play', '-d', '-p', 1], { env });
  assert.equal(readdirSync(env.TMPDIR).length, 1);

  // As a batch system does. It ends the process that would clean up too.
  for (const pid of processesUnder(child.pid, /gridsoccer-cleaner/)) process.kill(pid, 'SIGKILL');
  child.kill('SIGKILL');
  await finished;
  assert.equal(readdirSync(env.TMPDIR).length, 1);
  await run(['play', '-d', '-p', 1], { env });
  assert.deepEqual(readdirSync(env.TMPDIR), []);
});

test('a tournament whose reader leaves is finished, and leaves no lock', LINUX, async (t) => {
  const cwd = scratch(t);
  const { child, finished } = start(['tournament', 'kickers', 'wall', '--out', 'out', '-p', 1], { cwd });
  child.stdout.destroy();
  child.stderr.destroy();
  assert.equal((await finished).status, 0);
  assert.deepEqual(readdirSync(join(cwd, 'out')).sort(), [
    'games.csv',
    'journal.jsonl',
    'private',
    'site',
    'standings.csv',
  ]);
});

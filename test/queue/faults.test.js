// Whatever happens to a worker, the run or the server, the result is that of one machine.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { compare, tournament } from '../../dist/node.js';
import { scratch } from '../support/cli.js';
import { processesUnder } from '../support/processes.js';
import { needs } from '../support/programs.js';
import {
  command,
  environment,
  holdingWorker,
  kill,
  newServer,
  scriptedWorker,
  startServer,
} from '../support/queue.js';
import { until } from '../support/until.js';

const SHORT_LEASE_MS = 3000;
const GAMES = 80;
const EXPECTED = JSON.stringify(
  await compare('kickers', 'wall', { games: GAMES, seed: 1, points: 2, jobs: 1 }),
);

const startRun = (t, env) =>
  command(t, ['compare', 'kickers', 'wall', '--games', GAMES, '-s', 1, '-p', 2, '--jobs', 1, '--json'], {
    env,
  });

/** Returns what the run said on the way. */
async function endsAsOnOneMachine({ finished }) {
  const { status, stdout, stderr } = await finished;
  assert.equal(status, 0, stderr);
  assert.equal(JSON.stringify(JSON.parse(stdout)), EXPECTED);
  return stderr;
}

describe('a run on a queue', { ...needs('redis-server'), concurrency: 3, timeout: 240_000 }, () => {
  it('loses nothing to kill -9 of a worker', async (t) => {
    const env = environment(await startServer(t), SHORT_LEASE_MS);
    const [run, first] = [startRun(t, env), holdingWorker(t, env)];
    await first.took();
    await kill(first.child);
    const played = [];
    scriptedWorker(t, env, (seeds) => played.push(...seeds) && 'play');
    await endsAsOnOneMachine(run);
    assert.ok(played.includes(first.seeds[0]));
  });

  it('does not count the answer of a worker that was frozen past its lease', async (t) => {
    const server = await startServer(t);
    const env = environment(server, SHORT_LEASE_MS);
    const [run, frozen] = [startRun(t, env), holdingWorker(t, env)];
    await frozen.took();
    frozen.child.kill('SIGSTOP');
    const monitor = await server.client.monitor();
    t.after(() => monitor.disconnect());
    let isRetaken = false;
    let hasAnswered = false;
    monitor.on('monitor', (_time, words) => {
      // Its answer, or its attempt to hand the batch back, names the lock that is now another's.
      hasAnswered ||= isRetaken && words[0] === 'GET' && words[1].endsWith(':batch-1:lock');
    });
    scriptedWorker(t, env, async (seeds) => {
      if (seeds[0] !== frozen.seeds[0] || isRetaken) return 'play';
      isRetaken = true;
      frozen.release('miscount');
      frozen.child.kill('SIGCONT');
      await until(() => hasAnswered);
      return 'play';
    });
    await endsAsOnOneMachine(run);
    assert.ok(hasAnswered);
  });

  it('plays a batch itself that kills every worker, and says so', async (t) => {
    const env = environment(await startServer(t), SHORT_LEASE_MS);
    const run = startRun(t, env);
    let [deadly, deaths] = [undefined, 0];
    const decide = (seeds, child) => {
      deadly ??= seeds[0];
      if (!seeds.includes(deadly)) return 'play';
      deaths++;
      child.kill('SIGKILL');
      scriptedWorker(t, env, decide);
    };
    scriptedWorker(t, env, decide);
    const said = await endsAsOnOneMachine(run);
    assert.match(said, new RegExp(`Playing here .*Kickers v Wall, seed ${deadly}, because 2 workers died`));
    assert.equal(deaths, 2);
  });

  it('waits for the server and for a worker, and outlives cut connections and kill -9 of the server', async (t) => {
    const server = await newServer(t);
    const env = environment(server);
    const run = startRun(t, env);
    await run.said(/Waiting for the queue's server: nothing listens at its address/);
    await server.start();
    await run.said(/server answers[\s\S]*Waiting for a worker\. Start one with `gridsoccer worker`/);
    const mishaps = [
      () => server.client.call('CLIENT', 'KILL', 'TYPE', 'normal'),
      async () => {
        await kill(server.child);
        await run.said(/Waiting for a worker[\s\S]*Waiting for the queue's server/);
        await server.start();
      },
    ];
    scriptedWorker(t, env, async () => {
      await mishaps.shift()?.();
      return 'play';
    });
    const said = await endsAsOnOneMachine(run);
    assert.deepEqual(mishaps, []);
    assert.doesNotMatch(said, /Playing here/);
    assert.ok(!said.includes('127.0.0.1') && !said.includes(server.port), said);
  });

  it("counts no malformed answer, and no fault that is the worker's own", async (t) => {
    const env = environment(await startServer(t));
    const conducts = ['garble', 'timeOut', 'crash'];
    const run = command(t, ['compare', 'kickers', 'wall', '--games', 2000, '-s', 1, '-p', 1, '--json'], {
      env,
    });
    scriptedWorker(t, env, () => conducts.shift() ?? 'play');
    const { stdout, stderr } = await run.finished;
    assert.deepEqual(conducts, []);
    assert.deepEqual(
      JSON.parse(stdout),
      await compare('kickers', 'wall', { games: 2000, seed: 1, points: 1 }),
    );
    assert.match(stderr, /because a worker's answer is malformed: games\.0\.3: /);
  });

  it('goes on at once when a worker is stopped, and without one that fails', async (t) => {
    // Nothing here may wait for a lease to run out.
    const env = { ...environment(await startServer(t)), GRIDSOCCER_QUEUE_LEASE_MS: 60_000 };
    const [run, leaving] = [startRun(t, env), holdingWorker(t, env)];
    await leaving.took();
    leaving.child.kill('SIGTERM');
    assert.deepEqual(await once(leaving.child, 'exit'), [0, null]);
    const failedAt = [];
    scriptedWorker(t, env, (seeds) => failedAt.push(seeds[0]) && 'fail');
    await run.said(/The worker .* leaves games to others: it failed at a batch: the disk is full/);
    scriptedWorker(t, env);
    assert.doesNotMatch(await endsAsOnOneMachine(run), /Playing here/);
    assert.deepEqual(failedAt, [leaving.seeds[0]]);
  });

  it('leaves the server after kill -9, and is finished on one machine', async (t) => {
    const server = await startServer(t);
    const env = environment(server, SHORT_LEASE_MS);
    const [killed, whole] = [scratch(t), scratch(t)];
    const [teams, options] = [['kickers', 'wall', 'rollers'], { games: 40, seed: 1, points: 1, jobs: 1 }];
    const run = command(t, ['tournament', ...teams, '--out', killed, '--games', 40, '-s', 1, '-p', 1], {
      env,
    });
    let batches = 0;
    scriptedWorker(t, env, () => (++batches === 1 ? 'play' : new Promise(() => {})));
    await until(() => batches > 1);
    await kill(run.child);
    assert.ok((await server.runKeys()).some((key) => key.startsWith('gridsoccer:teams:')));
    await until(async () => (await server.runKeys()).length === 0);

    // The lock's holder is dead, which the next run can tell.
    const resumed = await tournament(teams, { ...options, out: killed });
    const unbroken = await tournament(teams, { ...options, out: whole });
    assert.ok(resumed.played > 0 && resumed.played < unbroken.played);
    for (const name of ['standings.csv', 'games.csv'])
      assert.equal(readFileSync(join(killed, name), 'utf8'), readFileSync(join(whole, name), 'utf8'));
  });

  it('withdraws its batches at Ctrl-C, and the worker drops the one in play', async (t) => {
    const server = await startServer(t);
    const env = environment(server);
    const cwd = scratch(t, { 'loops.js': 'export default { create: () => ({ act() { for (;;); } }) };' });
    const worker = command(t, ['worker', '--jobs', 1], { env });
    const startLooping = () =>
      command(t, ['compare', 'loops.js', 'wall', '--turn-ms', 3_600_000], { env, cwd });
    const keysOf = async (list) => (await server.runKeys()).filter((key) => key.endsWith(`:${list}`));
    const sandboxes = () => processesUnder(worker.child.pid, /sandbox\.mjs/);
    const playing = startLooping();
    await until(() => sandboxes().length > 0);
    const waiting = startLooping();
    await until(async () => (await keysOf('wait')).length > 0);

    for (const run of [waiting, playing]) {
      run.child.kill('SIGINT');
      assert.equal((await run.finished).status, 130);
      await until(async () => (await keysOf('wait')).length === 0);
    }
    assert.deepEqual(await server.client.keys('gridsoccer:teams:*'), []);
    await until(async () => sandboxes().length === 0 && (await server.runKeys()).length === 0);
    worker.child.kill('SIGINT');
    assert.equal((await worker.finished).status, 130);
    assert.deepEqual(await server.client.keys('*'), []);
  });
});

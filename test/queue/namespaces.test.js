// A run and its worker on two networks of their own, joined by one cable, which is pulled. The test starts itself
// again inside a new user namespace, where it may make networks without being root.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { ROOT, runJson } from '../support/cli.js';
import { needs } from '../support/programs.js';
import { command, environment, holdingWorker, owned, startServer } from '../support/queue.js';

const UNSHARE = ['--user', '--map-root-user', '--net'];
const ADD_CABLE = 'ip link add name near type veth peer name far';
/** From the range that is kept for examples. */
const [NEAR, FAR] = ['192.0.2.1', '192.0.2.2'];

async function acrossNetworks(t) {
  const sh = (script, through = []) => {
    const [program, ...args] = [...through, 'sh', '-ec', script];
    execFileSync(program, args);
  };
  const other = owned(t, spawn('unshare', ['--net', 'sh', '-c', 'echo; exec cat']));
  await once(other.stdout, 'data');
  const there = ['nsenter', '--net', '--target', String(other.pid)];
  sh(`${ADD_CABLE}; ip link set far netns ${other.pid}; ip address add ${NEAR}/24 dev near`);
  sh('ip link set lo up; ip link set near up');
  sh(`ip address add ${FAR}/24 dev far; ip link set far up`, there);

  const env = environment(await startServer(t, { host: NEAR }), 3000);
  const args = [
    'compare',
    join(ROOT, 'starters/team.ts'),
    'wall',
    '--games',
    40,
    '-s',
    1,
    '-p',
    1,
    '--jobs',
    1,
  ];
  const [run, worker] = [command(t, [...args, '--json'], { env }), holdingWorker(t, env, there)];
  await worker.took();
  const saidBefore = run.output.stderr.length;
  sh('ip link set near down');
  worker.release('play');
  await run.said(new RegExp(`^[\\s\\S]{${saidBefore},}Waiting for a worker`));
  sh('ip link set near up');
  const { stdout, stderr } = await run.finished;
  assert.deepEqual(JSON.parse(stdout), await runJson(args));
  assert.match(stderr, /Played by 1 worker/);
}

if (process.argv.includes('inside')) {
  test('inside the namespaces', { timeout: 120_000 }, acrossNetworks);
} else {
  // This one may skip in CI too, since a container need not allow namespaces.
  const probe = spawnSync('unshare', [...UNSHARE, 'sh', '-c', `${ADD_CABLE} && unshare --net nsenter -V`]);
  const reason = probe.error?.message ?? String(probe.stderr).trim();
  const options =
    probe.status === 0 ? needs('redis-server') : { skip: `cannot make networks here: ${reason}` };
  test('a worker on another network plays on after its cable is pulled', options, () => {
    const { NODE_TEST_CONTEXT: _, ...env } = process.env;
    const inside = [...UNSHARE, process.execPath, fileURLToPath(import.meta.url), 'inside'];
    const { status, stdout, stderr } = spawnSync('unshare', inside, { env, encoding: 'utf8' });
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /pass 1/);
  });
}

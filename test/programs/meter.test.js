import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { setImmediate as afterPolling } from 'node:timers/promises';
import { DEFAULT_LIMITS } from '../../dist/judge/limits.js';
import { Meter } from '../../dist/judge/team-process/meter.js';
import { ProcessTree } from '../../dist/process/usage.js';
import { until } from '../support/until.js';
import { all, LINUX, PYTHON } from './support.js';

const PERIOD_MS = 25;
const folderUsage = () => ({ mb: 0, files: 0 });

/** For how long by the clock one turn may go on, for a process that gets this share of a core. */
async function patienceMs(t, { share, busy, printing = false }) {
  t.mock.timers.enable({ apis: ['setInterval'] });
  let clockMs = 0;
  let fault;
  const usage = () => ({ cpuMs: clockMs * share, threadsQueuedMs: 0, residentMb: 0, busy });
  const metered = { tree: { usage }, bytesRead: 0, folderUsage };
  const meter = new Meter(metered, DEFAULT_LIMITS, 100, (found) => {
    fault = found;
  });
  meter.begin('act');
  while (!fault) {
    clockMs += PERIOD_MS;
    t.mock.timers.tick(PERIOD_MS);
    if (printing) metered.bytesRead++;
    await afterPolling();
  }
  meter.stop();
  return clockMs;
}

for (const [what, conduct, seconds] of [
  ['computes', { share: 1, busy: true }, 1],
  ['sleeps', { share: 0, busy: false }, 1],
  ['shares its core with nineteen others', { share: 1 / 20, busy: true }, 20],
  ['waits for us to read its output', { share: 0, busy: false, printing: true }, 5],
  ['never gets a core', { share: 0, busy: true }, 100],
]) {
  test(`a one-second turn of a team that ${what} ends after ${seconds} s`, async (t) => {
    assert.equal(Math.round((await patienceMs(t, conduct)) / 1000), seconds);
  });
}

test('a thread that runs on while the game waits for a core is charged no more than a quarter', async (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  async function faultAfterTurnsOf(cpuMs, queuedMs) {
    let turns = 0;
    let fault;
    const usage = () => ({
      cpuMs: turns * cpuMs,
      threadsQueuedMs: turns * queuedMs,
      residentMb: 0,
      busy: true,
    });
    const meter = new Meter({ tree: { usage }, bytesRead: 0, folderUsage }, DEFAULT_LIMITS, 100, (found) => {
      fault = found;
    });
    for (; turns < 500 && !fault; turns++) {
      meter.begin('act');
      meter.end();
      t.mock.timers.tick(PERIOD_MS);
      await afterPolling();
    }
    meter.stop();
    return fault?.failure.kind;
  }
  assert.equal(await faultAfterTurnsOf(25, 0), 'timeout');
  assert.equal(await faultAfterTurnsOf(25, 100), undefined);
  assert.equal(await faultAfterTurnsOf(100, 1000), 'timeout');
});

for (const [worker, code] of [
  ['a new child', 'os.fork() or work()'],
  ['another thread', 'threading.Thread(target=work).start()'],
]) {
  test(`a process that waits for ${worker} is not taken to be asleep`, all(PYTHON, LINUX), async (t) => {
    const script = `import os, threading, time
def work():
    time.sleep(0.05); print(flush=True)
    while True: pass
print(flush=True); input(); ${code}; time.sleep(60)`;
    const child = spawn('python3', ['-c', script], { detached: true });
    t.after(() => process.kill(-child.pid, 'SIGKILL'));
    const tree = new ProcessTree(child.pid);
    await once(child.stdout, 'data');
    await until(() => !tree.usage().busy);
    child.stdin.write('\n');
    await once(child.stdout, 'data');
    assert.equal(tree.usage().busy, true);
  });
}

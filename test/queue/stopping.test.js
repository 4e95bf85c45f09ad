// A signal can come while any request is on its way. These tests send it at each one in turn.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { describe, it } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { Judge } from '../../dist/judge/judge.js';
import { compare, worker } from '../../dist/node.js';
import { Cores } from '../../dist/queue/cores.js';
import { serveQueue } from '../../dist/queue/worker.js';
import { needs } from '../support/programs.js';
import { startServer } from '../support/queue.js';
import { until } from '../support/until.js';

/** Words in the requests by which a run adds its first batch, and a worker answers one. */
const FIRST_BATCH = /batch-1/;
const ANSWER = /returnvalue/;

/** A way to the server that holds each request back until `onRequest` has finished with it. */
async function startProxy(t, server) {
  async function* forward(requests) {
    for await (const request of requests) {
      await proxy.onRequest(String(request));
      yield request;
    }
  }
  const listener = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port: server.port, host: '127.0.0.1', noDelay: true });
    pipeline(client, forward, upstream, client, () => {});
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => listener.close());
  const proxy = { url: server.url.replace(/\d+$/, listener.address().port), onRequest() {} };
  return proxy;
}

/** Runs the trial once for each request, up to one that matches `last`. A trial returns the keys that it left. */
async function atEachRequest(t, last, trial) {
  t.mock.method(console, 'warn', () => {});
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  for (let chosen = 1, isLast = false; !isLast; chosen++) {
    let seen = 0;
    const atRequest = (act) => {
      proxy.onRequest = (request) => {
        isLast = last.test(request);
        if (++seen < chosen && !isLast) return;
        proxy.onRequest = () => {};
        return act();
      };
    };
    assert.deepEqual(await trial({ server, url: proxy.url, atRequest }), [], `at request ${chosen}`);
  }
}

function startWorker(queue) {
  const stop = new AbortController();
  return { stop: () => stop.abort(), ended: worker({ queue, jobs: 1, signal: stop.signal }) };
}

function startRun(queue) {
  const stop = new AbortController();
  const options = { queue, games: 2, seed: 1, points: 1, jobs: 1, signal: stop.signal };
  const ended = compare('kickers', 'wall', options).catch((error) => assert.equal(error, stop.signal.reason));
  return { stop: () => stop.abort(), ended };
}

async function startWaitingRun({ url, client }) {
  const run = startRun(url);
  await until(async () => (await client.keys('*:wait')).length > 0);
  return run;
}

describe('whenever it is stopped', { ...needs('redis-server'), timeout: 240_000 }, () => {
  it('a run leaves nothing on the server', (t) =>
    atEachRequest(t, FIRST_BATCH, async ({ server, url, atRequest }) => {
      const run = startRun(url);
      atRequest(run.stop);
      await run.ended;
      return server.client.keys('*');
    }));

  it('a worker leaves the list of workers, and keeps no batch', (t) =>
    atEachRequest(t, ANSWER, async ({ server, url, atRequest }) => {
      const run = await startWaitingRun(server);
      const leaving = startWorker(url);
      atRequest(leaving.stop);
      await leaving.ended;
      const keys = await server.client.keys('*');
      run.stop();
      await run.ended;
      return keys.filter((key) => /:(workers|active)$/.test(key));
    }));

  it('a worker hands back a batch whose games end just after the signal', async (t) => {
    t.mock.method(console, 'warn', () => {});
    const server = await startServer(t);
    const run = await startWaitingRun(server);
    const stop = new AbortController();
    const cores = new Cores(1, () => {
      const judge = new Judge();
      const closing = new AbortController();
      return {
        async play(jobs, teams) {
          const recordings = await judge.play(jobs, teams);
          stop.abort();
          await once(closing.signal, 'abort');
          await judge.close();
          await setImmediate();
          return recordings;
        },
        close: async () => closing.abort(),
      };
    });
    await serveQueue({ url: server.url, cores, trust: false, signal: stop.signal, notice() {} });
    const active = await server.client.keys('*:active');
    run.stop();
    await run.ended;
    assert.deepEqual(active, []);
  });

  it('a worker leaves nothing of a run that has just ended', (t) =>
    atEachRequest(t, ANSWER, async ({ server, url, atRequest }) => {
      const run = await startWaitingRun(server);
      const leaving = startWorker(url);
      atRequest(async () => {
        run.stop();
        await run.ended;
        leaving.stop();
      });
      await leaving.ended;
      return server.client.keys('*');
    }));
});

import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { ROOT, scratch, start } from './cli.js';
import { until } from './until.js';

export const PASSWORD = 'pass/w@rd-of-the-test';

export async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** Ends a process after the test, even one that is frozen. */
export function owned(t, child) {
  const exited = once(child, 'exit');
  t.after(() => child.kill('SIGKILL') && exited);
  return child;
}

export const kill = (child) => child.kill('SIGKILL') && once(child, 'exit');

/** A real server with a password, which keeps nothing on disk. It runs from when `start` is called. */
export async function newServer(t, { host = '127.0.0.1', flags = [] } = {}) {
  const port = await freePort();
  const settings = ['--port', port, '--bind', host, '--save', '', '--requirepass', PASSWORD, ...flags];
  const client = new Redis({ host, port, password: PASSWORD, lazyConnect: true, maxRetriesPerRequest: null });
  client.on('error', () => {});
  t.after(() => client.disconnect());
  const server = {
    client,
    port,
    url: `redis://:${encodeURIComponent(PASSWORD)}@${host}:${port}`,
    async start() {
      const child = owned(t, spawn('redis-server', settings.map(String), { cwd: scratch(t) }));
      let log = '';
      child.stdout.on('data', (text) => {
        log += text;
      });
      await until(() => log.includes('Ready to accept connections'));
      server.child = child;
      return server;
    },
    /** The keys of runs, without the list of workers. */
    runKeys: async () => (await client.keys('*')).filter((key) => key !== 'gridsoccer:workers'),
  };
  return server;
}

export const startServer = async (t, options) => (await newServer(t, options)).start();

/** The lease sets all the delays. It is short only where a test has to wait for it to run out. */
export const environment = ({ url }, leaseMs = 10_000) => ({
  ...process.env,
  GRIDSOCCER_QUEUE: url,
  GRIDSOCCER_QUEUE_LEASE_MS: leaseMs,
});

/** Starts a command. `said` waits for something on its standard error. */
export function command(t, args, options) {
  const started = start(args, options);
  owned(t, started.child);
  return { ...started, said: (pattern) => until(() => pattern.test(started.output.stderr)) };
}

/**
 * A worker's process that asks `decide` what to do with each batch, and holds the batch until then. It is given
 * the batch's seeds and the process, and answers with a key of CONDUCT in scripted-worker.js.
 */
export function scriptedWorker(t, env, decide = () => 'play', through = []) {
  const [execPath, ...execArgv] = [...through, process.execPath];
  const child = owned(t, fork(join(ROOT, 'test/support/scripted-worker.js'), { env, execPath, execArgv }));
  child.on('message', async ({ batch, seeds }) => {
    const conduct = await decide(seeds, child);
    if (child.connected) child.send({ batch, conduct }, () => {});
  });
  return child;
}

/** A worker that holds its first batch until `release`, and plays the rest at once. */
export function holdingWorker(t, env, through) {
  const holder = { seeds: undefined, took: () => until(() => holder.seeds) };
  const released = new Promise((resolve) => {
    holder.release = resolve;
  });
  const decide = (seeds) => {
    if (holder.seeds) return 'play';
    holder.seeds = seeds;
    return released;
  };
  holder.child = scriptedWorker(t, env, decide, through);
  return holder;
}

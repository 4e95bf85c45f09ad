// A server and workers on this machine, for the benchmark of the queue.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { packagePath } from '../../common/paths.ts';
import { NO_ACTIONS } from '../../game/match.ts';
import { resultOf } from '../../game/result.ts';
import { namesIn, type Runner } from '../../judge/job.ts';
import { Cores } from '../../queue/cores.ts';
import { serveQueue } from '../../queue/worker.ts';

export interface Server {
  readonly url: string;
  usage(): Promise<{ cpuMs: number; peakMb: number }>;
}

async function untilPrinted(child: ChildProcess, output: Readable, words: string): Promise<void> {
  await new Promise((resolve, reject) => {
    output.on('data', (text) => String(text).includes(words) && resolve(undefined));
    child.on('error', reject).on('exit', () => reject(new Error(`${child.spawnfile} did not start`)));
  });
}

const stop = (child: ChildProcess) => child.kill() && once(child, 'exit');

export async function withServer<Value>(work: (server: Server) => Promise<Value>): Promise<Value> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  const child = spawn('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', '']);
  await untilPrinted(child, child.stdout, 'Ready to accept');
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url);
  async function usage() {
    const info = await client.info();
    const field = (name: string) => Number(new RegExp(`^${name}:(.*)`, 'm').exec(info)?.[1]);
    const cpuMs = 1000 * (field('used_cpu_user') + field('used_cpu_sys'));
    return { cpuMs, peakMb: field('used_memory_peak') / 2 ** 20 };
  }
  try {
    return await work({ url, usage });
  } finally {
    client.disconnect();
    await stop(child);
  }
}

/** Does some work while real workers of one core each serve the queue. */
export async function withWorkers<Value>({ url }: Server, count: number, work: () => Promise<Value>) {
  const command = [packagePath('dist/cli/main.js'), 'worker', '--queue', url, '--jobs', '1'];
  const workers = Array.from({ length: count }, () => spawn(process.execPath, command));
  try {
    await Promise.all(workers.map((worker) => untilPrinted(worker, worker.stderr, 'is ready')));
    return await work();
  } finally {
    await Promise.all(workers.map(stop));
  }
}

/** Sleeps in place of playing, and makes up results. */
function simulatedRunner(gameMs: number): Runner {
  return {
    concurrency: 1,
    async play(jobs) {
      await sleep(gameMs * jobs.length);
      return jobs.map((job) => {
        const score = { west: job.points, east: job.seed % job.points };
        const outcome = { score, winner: 'west', ending: 'points', ticks: 5000 } as const;
        return { result: resultOf(job, namesIn(job), job.params, outcome), actions: NO_ACTIONS, notes: [] };
      });
    },
    close: async () => {},
  };
}

export interface Simulation {
  readonly workers: number;
  readonly coresEach: number;
  readonly gameMs: number;
}

/** The same with workers in this process that are real in all but their judges. */
export async function withSimulatedWorkers<Value>(
  { url }: Server,
  { workers, coresEach, gameMs }: Simulation,
  work: () => Promise<Value>,
): Promise<Value> {
  const stops: (() => Promise<void>)[] = [];
  try {
    for (let started = 0; started < workers; started++) {
      const stopping = new AbortController();
      const cores = new Cores(coresEach, () => simulatedRunner(gameMs));
      // A worker's first notice says that it is ready.
      await new Promise((notice, reject) => {
        const served = serveQueue({ url, cores, trust: true, signal: stopping.signal, notice }).catch(reject);
        stops.push(() => {
          stopping.abort();
          return served;
        });
      });
    }
    return await work();
  } finally {
    await Promise.all(stops.map((each) => each()));
  }
}

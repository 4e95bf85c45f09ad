// Plays jobs on this machine's cores, with a worker thread for each.
import { Worker } from 'node:worker_threads';
import { LoadError, MachineError } from '../common/errors.ts';
import { packagePath } from '../common/paths.ts';
import type { Recording } from '../game/match.ts';
import { type CodeById, idsIn, type Job, type Runner, unsentCode } from '../judge/job.ts';
import { bubblewrapIfTried } from '../process/bubblewrap.ts';
import type { WorkerReply, WorkerRequest } from './worker.ts';

/** A bounded young generation keeps a long run as small as a short one. */
const YOUNG_GENERATION_MB = 8;
/** After this many workers have died on one job, the next would too. */
const MOST_ATTEMPTS = 3;

class PoolWorker {
  readonly #thread = new Worker(packagePath('dist/run/worker.js'), {
    workerData: bubblewrapIfTried(),
    // Flags such as --input-type are for the caller's script, and would stop this one.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  readonly #sent = new Set<string>();
  readonly #exited: Promise<void>;
  #death: Error | undefined;
  #onReply: (reply: WorkerReply | Error) => void = () => {};

  constructor() {
    this.#thread.on('message', (reply) => this.#onReply(reply));
    this.#thread.on('error', (error) => {
      this.#death = error;
    });
    this.#exited = new Promise((resolve) => {
      this.#thread.on('exit', () => {
        this.#death ??= new Error('its thread ended');
        this.#onReply(this.#death);
        resolve();
      });
    });
  }

  /** Resolves to an error if the worker dies. */
  ask(jobs: readonly Job[], teams: CodeById): Promise<WorkerReply | Error> {
    return new Promise((resolve) => {
      this.#onReply = resolve;
      if (this.#death) resolve(this.#death);
      else this.#send({ jobs, teams: unsentCode(idsIn(jobs), teams, this.#sent) });
    });
  }

  close(): Promise<void> {
    this.#send('close');
    return this.#exited;
  }

  #send(request: WorkerRequest): void {
    this.#thread.postMessage(request);
  }
}

export class Pool implements Runner {
  readonly concurrency: number;
  readonly #workers = new Set<PoolWorker>();
  readonly #idle: PoolWorker[] = [];
  #closed = false;

  constructor(concurrency: number) {
    this.concurrency = concurrency;
  }

  async play(jobs: readonly Job[], teams: CodeById): Promise<Recording[]> {
    for (let attempt = 1; ; attempt++) {
      if (this.#closed) throw new Error('the pool was closed');
      const worker = this.#idle.pop() ?? new PoolWorker();
      this.#workers.add(worker);
      // After a death, one job goes alone, so that a job which kills its worker is known.
      const reply = await worker.ask(attempt === 1 ? jobs : jobs.slice(0, 1), teams);
      if (reply instanceof Error) {
        this.#workers.delete(worker);
        if (attempt < MOST_ATTEMPTS) continue;
        const [{ west, east, seed }] = jobs;
        const game = `${west.name} v ${east.name} with seed ${seed}`;
        throw new MachineError(`${attempt} workers died while playing ${game}: ${reply.message}`);
      }
      this.#idle.push(worker);
      if ('recordings' in reply) return reply.recordings;
      throw reply.failure === 'load' ? new LoadError(reply.message) : new MachineError(reply.message);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#workers].map((worker) => worker.close()));
  }
}

// Plays jobs on this machine's cores, with a worker thread for each.
import { Worker } from 'node:worker_threads';
import { MachineError } from '../common/errors.ts';
import { packagePath } from '../common/paths.ts';
import type { Recording } from '../game/match.ts';
import type { TeamInfo } from '../game/params.ts';
import { type CodeById, idsIn, type Job, type Runner, unsentCode } from '../judge/job.ts';
import type { Limits } from '../judge/limits.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { bubblewrap, bubblewrapIfTried } from '../process/bubblewrap.ts';
import { errorReceived } from './sent-error.ts';
import type { WorkerReply, WorkerRequest, WorkerTask } from './worker.ts';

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
  ask(task: WorkerTask, teams: CodeById): Promise<WorkerReply | Error> {
    const ids = 'jobs' in task ? idsIn(task.jobs) : [task.load];
    return new Promise((resolve) => {
      this.#onReply = resolve;
      if (this.#death) resolve(this.#death);
      else this.#send({ task, teams: unsentCode(ids, teams, this.#sent) });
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

  play(jobs: readonly Job[], teams: CodeById): Promise<Recording[]> {
    const [{ west, east, seed }] = jobs;
    // After a death, one job goes alone, so that a job which kills its worker is known.
    const taskFor = (attempt: number) => ({ jobs: attempt === 1 ? jobs : jobs.slice(0, 1) });
    return this.#perform(taskFor, teams, `playing ${west.name} v ${east.name} with seed ${seed}`);
  }

  /** As a judge's. The worker then has the team ready to play. */
  teamInfo(id: string, code: TeamCode, limits: Limits): Promise<TeamInfo> {
    // Tried here first, so that all workers have one answer.
    bubblewrap();
    return this.#perform(() => ({ load: id, limits }), new Map([[id, code]]), 'loading a team');
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#workers].map((worker) => worker.close()));
  }

  async #perform<Answer>(
    taskFor: (attempt: number) => WorkerTask,
    teams: CodeById,
    doing: string,
  ): Promise<Answer> {
    for (let attempt = 1; ; attempt++) {
      if (this.#closed) throw new Error('the pool was closed');
      const worker = this.#idle.pop() ?? new PoolWorker();
      this.#workers.add(worker);
      const reply = await worker.ask(taskFor(attempt), teams);
      if (reply instanceof Error) {
        this.#workers.delete(worker);
        if (attempt < MOST_ATTEMPTS) continue;
        throw new MachineError(`${attempt} workers died while ${doing}: ${reply.message}`);
      }
      this.#idle.push(worker);
      if ('error' in reply) throw errorReceived(reply.error);
      return reply.answer as Answer;
    }
  }
}

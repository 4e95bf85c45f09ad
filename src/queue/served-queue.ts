// A worker's end of one BullMQ queue. Games are played in other threads, which leaves this one free to renew leases.
import type { Job as BullJob, Worker } from 'bullmq';
import type { Recording } from '../game/match.ts';
import { printable, shorten } from '../game/text.ts';
import { type CodeById, idsIn, type Job, mayChangeLimits, type Runner } from '../judge/job.ts';
import { type Answer, writeGame } from './answer.ts';
import { readBatch } from './batch.ts';
import { MOST_ATTEMPTS } from './batch-queue.ts';
import { libraries, type ServerConnection } from './connection.ts';
import type { Cores } from './cores.ts';
import type { QueueRecord } from './directory.ts';
import { Malformed } from './malformed.ts';
import { runtimeOf } from './needs.ts';
import type { ReceivedTeams } from './received-teams.ts';
import {
  BATCH_MS,
  BLOCK_SECONDS,
  HEARTBEAT_MS,
  inCleanupTime,
  LEASE_MS,
  unlessAborted,
  untilInCleanupTime,
} from './timing.ts';

const LONGEST_REASON = 400;

/** What the queues of one worker share. */
export interface Host {
  readonly id: string;
  readonly connection: ServerConnection;
  readonly cores: Cores;
  notice(text: string): void;
}

/** A judge may give games back early. They are played on here while the batch has time, to save a round trip. */
async function playSome(runner: Runner, jobs: readonly Job[], teams: CodeById): Promise<Recording[]> {
  const until = performance.now() + BATCH_MS;
  const recordings: Recording[] = [];
  for (;;) {
    recordings.push(...(await runner.play(jobs.slice(recordings.length), teams)));
    const last = recordings.length - 1;
    const isDone = recordings.length === jobs.length || performance.now() > until;
    if (isDone || mayChangeLimits(recordings[last].result)) return recordings;
  }
}

export class ServedQueue {
  readonly record: QueueRecord;
  /** How many games it has played. */
  games = 0;
  readonly #host: Host;
  readonly #teams: ReceivedTeams;
  readonly #worker: Worker;
  #trouble: { readonly reason: string; readonly until: number } | undefined;
  #isClosing = false;

  constructor(record: QueueRecord, teams: ReceivedTeams, host: Host) {
    this.record = record;
    this.#host = host;
    this.#teams = teams;
    // BullMQ gives a signal only to a function that declares three parameters.
    const process = (job: BullJob, token?: string, signal?: AbortSignal) =>
      this.#process(job, token, signal as AbortSignal);
    this.#worker = new libraries.Worker(record.name, process, {
      ...host.connection.bullOptions,
      concurrency: host.cores.count,
      lockDuration: LEASE_MS,
      stalledInterval: LEASE_MS / 4,
      maxStalledCount: MOST_ATTEMPTS - 1,
      drainDelay: BLOCK_SECONDS,
      runRetryDelay: HEARTBEAT_MS,
    });
    // The connection reports its own errors, and an answer that the server turns down is played again.
    this.#worker.on('error', () => {});
    this.#worker.on('lockRenewalFailed', (jobIds) => {
      for (const jobId of jobIds) this.#worker.cancelJob(jobId);
    });
  }

  /** Why it takes no batch for now. A machine that fails at once would otherwise use up every batch's attempts. */
  get trouble(): string | undefined {
    return this.#trouble && performance.now() < this.#trouble.until ? this.#trouble.reason : undefined;
  }

  /** Takes batches again, if it had stopped and now can. */
  resume(): void {
    if (this.#canTake) void this.#worker.resume();
  }

  /** Ends the games in play, and puts their batches back at the front of the queue. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#worker.pause(true);
    this.#worker.cancelAllJobs();
    // Without force, BullMQ would wait without end for a connection that is being made again.
    await inCleanupTime(this.#worker.close(true));
    // It runs until each batch is handed back, even one that was on its way here. No event tells when.
    await untilInCleanupTime(() => !this.#worker.isRunning() || !this.#host.connection.isUp);
  }

  get #canTake(): boolean {
    return !this.#isClosing && !this.trouble && this.#host.cores.hasFree;
  }

  async #process(job: BullJob, token: string | undefined, signal: AbortSignal): Promise<Answer> {
    // Each of a worker's queues may take a batch for the same core.
    if (!this.#canTake) {
      await this.#worker.pause(true);
      return this.#handBack(job, token).finally(() => this.resume());
    }
    try {
      return await this.#host.cores.use(signal, (runner) => this.#play(job.data, runner, signal));
    } catch (error) {
      if (signal.aborted) return this.#handBack(job, token);
      const cause = printable(shorten((error as Error).message, LONGEST_REASON)).replace(/\.$/, '');
      if (error instanceof Malformed) {
        this.#host.notice(`Refused a malformed batch: ${cause}.`);
        throw new libraries.UnrecoverableError(`a worker found it malformed: ${cause}`);
      }
      this.#trouble = { reason: `it failed at a batch: ${cause}`, until: performance.now() + LEASE_MS };
      await this.#worker.pause(true);
      throw new Error(`a worker failed at it: ${cause}`);
    }
  }

  /** This counts as no attempt. It fails if the lease is lost, and then the batch is another's already. */
  async #handBack(job: BullJob, token: string | undefined): Promise<never> {
    await job.moveToWait(token).catch(() => {});
    throw new libraries.WaitingError();
  }

  async #play(data: unknown, runner: Runner, signal: AbortSignal): Promise<Answer> {
    const jobs = readBatch(data);
    const teams = await unlessAborted(signal, this.#teams(new Set(idsIn(jobs)), signal));
    // The worker agreed to the queue's needs, and so to no other language and no less isolation.
    if ([...teams.values()].some((code) => !(runtimeOf(code) in this.record.needs)))
      throw new Malformed('a team is of another kind than its queue');
    const started = performance.now();
    const games = (await playSome(runner, jobs, teams)).map(writeGame);
    this.games += games.length;
    return { worker: this.#host.id, ms: performance.now() - started, games };
  }
}

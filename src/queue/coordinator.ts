// The runner that has workers play a run's games. What they cannot settle, it plays on this machine.
import { randomUUID } from 'node:crypto';
import { EventEmitter, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Recording } from '../game/match.ts';
import { MOST_GAMES_IN_BATCH } from '../judge/batched/batches.ts';
import { type CodeById, codeOf, type Job, type Remote, type Runner } from '../judge/job.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { readAnswer } from './answer.ts';
import { writeBatch } from './batch.ts';
import { BatchQueue } from './batch-queue.ts';
import { explained, ServerConnection } from './connection.ts';
import type { Cores } from './cores.ts';
import { Directory } from './directory.ts';
import { FaultCheck } from './fault-check.ts';
import { Kinds } from './kinds.ts';
import { Malformed } from './malformed.ts';
import type { Needs } from './needs.ts';
import type { QueueListener } from './options.ts';
import { Requests } from './requests.ts';
import { SentTeams } from './sent-teams.ts';
import { BATCH_MS, EXPIRY_MS, HEARTBEAT_MS, inCleanupTime, unlessAborted } from './timing.ts';
import { WorkerList } from './worker-list.ts';

export class Coordinator implements Runner, Remote {
  readonly batchMs = BATCH_MS;
  readonly events = new EventEmitter<{ resize: [] }>();
  readonly #run = randomUUID();
  readonly #listener: QueueListener;
  readonly #cores: Cores;
  readonly #connection: ServerConnection;
  readonly #directory: Directory;
  readonly #teams: SentTeams;
  readonly #workers: WorkerList;
  readonly #kinds = new Kinds();
  readonly #faults = new FaultCheck();
  readonly #queues = new Map<Needs, BatchQueue>();
  /** Its reason is the error with which calls then reject. */
  readonly #stop = new AbortController();
  readonly #requests = new Requests(this.#stop.signal);
  readonly #connected: Promise<void>;
  #closed: Promise<void> | undefined;

  constructor(url: string, cores: Cores, listener: QueueListener) {
    const failure = (error: unknown) => this.#fail(error);
    this.#listener = listener;
    this.#cores = cores;
    this.#connection = new ServerConnection(url, { notice: (text) => listener.notice(text), failure });
    this.#directory = new Directory(this.#connection);
    this.#teams = new SentTeams(this.#run, this.#directory);
    this.#workers = new WorkerList(listener);
    setMaxListeners(0, this.#stop.signal);
    this.#connected = this.#request(() => this.#connection.check().then(() => this.#readWorkers()));
    this.#connected.then(() => this.#keepAlive()).catch(failure);
  }

  /** With no worker, one batch waits on the server for the first. */
  get concurrency(): number {
    return Math.max(this.#workers.cores, 1);
  }

  async connect(): Promise<Remote> {
    await this.#connected;
    return this;
  }

  kindOf(west: TeamCode, east: TeamCode): Needs {
    return this.#kinds.of(west, east);
  }

  async play(given: readonly Job[], teams: CodeById, onTimed?: (ms: number) => void): Promise<Recording[]> {
    await this.#connected;
    const kindOf = ({ west, east }: Job) => this.kindOf(codeOf(teams, west.id), codeOf(teams, east.id));
    const needs = kindOf(given[0]);
    const end = given.findIndex((job, index) => index === MOST_GAMES_IN_BATCH || kindOf(job) !== needs);
    const jobs = end < 0 ? given : given.slice(0, end);

    await this.#request(() => this.#teams.send(teams));
    const queue = await this.#request(() => this.#queueFor(needs));
    const batch = writeBatch(jobs, (id) => this.#teams.digestFor(id));
    const sent = await this.#request(() => queue.send(batch));
    const reply = await unlessAborted(this.#stop.signal, sent.reply);
    if ('failure' in reply) return this.#takeBack(jobs, teams, reply.failure);
    try {
      const { worker, ms, recordings } = readAnswer(reply.answer, jobs);
      // A worker that joined since the last heartbeat may finish the run before the next.
      if (!this.#workers.knows(worker)) await this.#request(() => this.#readWorkers());
      this.#workers.credit(worker, recordings.length, ms);
      onTimed?.(ms);
      return await this.#withFaultsConfirmed(jobs, teams, recordings);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      return this.#takeBack(jobs, teams, `a worker's answer is malformed: ${error.message}`);
    }
  }

  /** Removes the run from the server, which tells the workers to drop its games. */
  close(): Promise<void> {
    this.#closed ??= this.#close();
    return this.#closed;
  }

  #fail(error: unknown): void {
    this.#stop.abort(explained(error));
  }

  #request<Value>(start: () => Promise<Value>): Promise<Value> {
    return this.#requests.make(() => start().catch((error) => Promise.reject(explained(error))));
  }

  async #queueFor(needs: Needs): Promise<BatchQueue> {
    const known = this.#queues.get(needs);
    if (known) return known;
    const record = { name: `${this.#run}-${this.#queues.size + 1}`, run: this.#run, needs };
    const queue = new BatchQueue(record, this.#connection, (error) => this.#fail(error));
    this.#queues.set(needs, queue);
    await this.#directory.putQueue(record);
    return queue;
  }

  async #readWorkers(): Promise<void> {
    const workers = await this.#directory.workers();
    if (this.#stop.signal.aborted) return;
    const before = this.concurrency;
    this.#workers.update(workers, [...this.#queues.values()]);
    if (this.concurrency !== before) this.events.emit('resize');
  }

  /** The run holds all that it has put on the server, and so can put back whatever the server loses. */
  async #keepAlive(): Promise<void> {
    const { signal } = this.#stop;
    for (;;) {
      await sleep(HEARTBEAT_MS, undefined, { signal });
      await this.#request(() => this.#teams.maintain(signal));
      for (const queue of this.#queues.values()) {
        await this.#request(() => this.#directory.putQueue(queue.record));
        await this.#request(() => queue.maintain(signal));
      }
      await this.#request(() => this.#readWorkers());
    }
  }

  #takeBack(jobs: readonly Job[], teams: CodeById, reason: string): Promise<Recording[]> {
    const [{ west, east, seed }] = jobs;
    this.#listener.notice(
      `Playing here the batch that begins with ${west.name} v ${east.name}, seed ${seed}, because ${reason.replace(/\.$/, '')}.`,
    );
    return this.#cores.use(this.#stop.signal, (runner) => runner.play(jobs, teams));
  }

  /** Plays here each game whose fault may be the worker's doing. That result is the one that counts. */
  async #withFaultsConfirmed(jobs: readonly Job[], teams: CodeById, recordings: Recording[]) {
    for (const [index, { result }] of recordings.entries()) {
      const job = jobs[index];
      if (!this.#faults.doubts(job, result)) continue;
      await this.#cores.use(this.#stop.signal, async (runner) => {
        // Another batch may have settled the doubt while this one waited for a core.
        if (!this.#faults.doubts(job, result)) return;
        [recordings[index]] = await runner.play([job], teams);
        this.#faults.record(job, recordings[index].result);
      });
    }
    return recordings;
  }

  async #withdraw(): Promise<void> {
    await this.#requests.settled();
    await this.#directory.endRun(this.#run);
    await this.#directory.removeQueues([...this.#queues.values()].map(({ record }) => record));
  }

  async #close(): Promise<void> {
    this.#stop.abort(new Error('the queue was closed'));
    this.#workers.finish();
    const isWithdrawn = this.#connection.isUp && (await inCleanupTime(this.#withdraw()));
    if (!isWithdrawn && this.#queues.size > 0)
      this.#listener.notice(
        `The run could not be removed from the queue's server. Its teams expire there within ${EXPIRY_MS / 1000} s.`,
      );
    this.#connection.close();
    const queues = [...this.#queues.values()];
    await Promise.all([
      inCleanupTime(Promise.all(queues.map((each) => each.close()))),
      this.#cores.forgetTeams(),
    ]);
  }
}

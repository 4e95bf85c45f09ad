// A worker: it follows the runs on a server, and serves those of their queues whose needs this machine meets.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { printable } from '../game/text.ts';
import { count } from '../terminal/wording.ts';
import { explained, isReplyError, ServerConnection } from './connection.ts';
import type { Cores } from './cores.ts';
import { Directory, QUEUES_CHANGED, type QueueRecord } from './directory.ts';
import { ENGINE, whyUnmet } from './needs.ts';
import { type ReceivedTeams, receivedTeams } from './received-teams.ts';
import { Requests } from './requests.ts';
import { type Host, ServedQueue } from './served-queue.ts';
import { HEARTBEAT_MS, inCleanupTime } from './timing.ts';

export interface WorkerSetup {
  readonly url: string;
  readonly cores: Cores;
  /** Takes Python and other programs even where bubblewrap does not work. */
  readonly trust: boolean;
  readonly signal?: AbortSignal;
  notice(text: string): void;
}

/** Enough of a run's id to tell it from the others in a log. */
const shortId = (run: string) => run.slice(0, 8);

class QueueWorker {
  readonly #name = printable(`${hostname()}/${process.pid}`);
  readonly #setup: WorkerSetup;
  readonly #host: Host;
  readonly #directory: Directory;
  /** Comes when it is told to stop, or when the connection fails for good. */
  readonly #signal: AbortSignal;
  readonly #requests: Requests;
  /** By the queue's name. */
  readonly #served = new Map<string, ServedQueue>();
  readonly #refused = new Map<string, string>();
  /** By run. */
  readonly #teams = new Map<string, ReceivedTeams>();
  /** What it said at the last heartbeat, and need not say again. */
  #said = new Set<string>();
  #wake = () => {};

  constructor(setup: WorkerSetup) {
    const { url, cores, notice } = setup;
    const failed = new AbortController();
    const connection = new ServerConnection(url, { notice, failure: (error) => failed.abort(error) });
    this.#setup = setup;
    this.#signal = AbortSignal.any([failed.signal, setup.signal ?? []].flat());
    this.#requests = new Requests(this.#signal);
    this.#host = { id: randomUUID(), connection, cores, notice };
    this.#directory = new Directory(connection);
    cores.events.on('free', () => this.#resumeAll());
  }

  async serve(): Promise<void> {
    const { connection, cores, notice } = this.#host;
    const subscriber = connection.redis.duplicate().on('error', () => {});
    subscriber.on('message', () => this.#wake());
    this.#signal.addEventListener('abort', () => this.#wake());
    try {
      await this.#requests.make(() => connection.check());
      await this.#requests.make(() => subscriber.subscribe(QUEUES_CHANGED));
      await this.#requests.make(() => this.#announce());
      notice(`The worker ${this.#name} is ready, with ${count(cores.count, 'core')} (gridsoccer ${ENGINE}).`);
      for (;;) await this.#beat();
    } catch (error) {
      if (!this.#setup.signal?.aborted) throw explained(error);
    } finally {
      subscriber.disconnect();
      await this.#leave();
    }
  }

  /** Reads the queues, and then waits for news of them or for the next heartbeat. */
  async #beat(): Promise<void> {
    this.#signal.throwIfAborted();
    const woken = new Promise<void>((resolve) => {
      this.#wake = resolve;
    });
    const timer = setTimeout(this.#wake, HEARTBEAT_MS);
    try {
      await this.#requests.make(() => this.#follow());
    } catch (error) {
      // A server that is full or busy now may not be later.
      if (!isReplyError(error)) throw error;
      this.#sayOnce([`Waiting, because ${(explained(error) as Error).message}.`]);
    }
    await woken;
    clearTimeout(timer);
  }

  async #follow(): Promise<void> {
    const { live, ended } = await this.#directory.queues();
    const names = new Set(live.map(({ name }) => name));
    const dropped = [...this.#served.values()].filter(({ record }) => !names.has(record.name));
    if (dropped.length > 0) await this.#drop(dropped);
    // A killed run leaves its queues, and this worker's last requests may have brought keys back.
    await this.#directory.removeQueues([...ended, ...dropped.map(({ record }) => record)]);
    this.#signal.throwIfAborted();
    for (const name of this.#refused.keys()) if (!names.has(name)) this.#refused.delete(name);
    for (const queue of live) this.#consider(queue);
    this.#resumeAll();
    await this.#announce();
  }

  #consider(queue: QueueRecord): void {
    const { name, run, needs } = queue;
    if (this.#served.has(name) || this.#refused.has(name)) return;
    const reason = whyUnmet(needs, this.#setup.trust);
    if (reason) return void this.#refused.set(name, reason);
    if (!this.#teams.has(run)) this.#host.notice(`Joined run ${shortId(run)}.`);
    const teams = this.#teams.get(run) ?? receivedTeams(run, this.#directory);
    this.#teams.set(run, teams);
    this.#served.set(name, new ServedQueue(queue, teams, this.#host));
  }

  async #drop(queues: readonly ServedQueue[]): Promise<void> {
    for (const { record } of queues) this.#served.delete(record.name);
    await Promise.all(queues.map((queue) => queue.close()));
    await this.#host.cores.forgetTeams();
    for (const run of new Set(queues.map(({ record }) => record.run))) {
      const games = queues.reduce((sum, queue) => sum + (queue.record.run === run ? queue.games : 0), 0);
      this.#teams.delete(run);
      this.#host.notice(`Left run ${shortId(run)}, after ${count(games, 'game')}.`);
    }
  }

  #resumeAll(): void {
    for (const queue of this.#served.values()) queue.resume();
  }

  #announce(): Promise<void> {
    const refusals = Object.fromEntries(this.#refused);
    for (const [name, { trouble }] of this.#served) if (trouble) refusals[name] = trouble;
    this.#sayOnce(
      Object.entries(refusals).map(
        ([name, why]) => `Leaving games of run ${shortId(name)} to others: ${why}.`,
      ),
    );
    const { id, cores } = this.#host;
    return this.#directory.putWorker({ id, name: this.#name, cores: cores.count, engine: ENGINE, refusals });
  }

  #sayOnce(notices: readonly string[]): void {
    const now = new Set(notices);
    for (const text of now) if (!this.#said.has(text)) this.#host.notice(text);
    this.#said = now;
  }

  async #leave(): Promise<void> {
    const { connection } = this.#host;
    const served = [...this.#served.values()];
    await this.#drop(served);
    if (connection.isUp) await inCleanupTime(this.#withdraw(served));
    connection.close();
  }

  /** Removes its own record, and what it has left of a run that ended since it last looked. */
  async #withdraw(served: readonly ServedQueue[]): Promise<void> {
    await this.#requests.settled();
    await this.#directory.removeWorker(this.#host.id);
    for (const { record } of served)
      if (!(await this.#directory.isLive(record.run))) await this.#directory.removeQueues([record]);
  }
}

/** Resolves after the signal, when the games in play have been handed back. */
export const serveQueue = (setup: WorkerSetup): Promise<void> => new QueueWorker(setup).serve();

// What a run knows of the workers: how many cores it has, how fast each goes, and what it is waiting for.
import type { BatchQueue } from './batch-queue.ts';
import type { WorkerRecord } from './directory.ts';
import { ENGINE } from './needs.ts';
import type { QueueListener, WorkerProgress } from './options.ts';

export class WorkerList {
  /** Of the workers that can play some of the run's games. */
  cores = 0;
  readonly #listener: QueueListener;
  /** By id, every worker that has been of use, and when it was first and last seen. */
  readonly #known = new Map<string, { name: string; cores: number; since: number; until: number }>();
  readonly #games = new Map<string, number>();
  readonly #saidRefusals = new Set<string>();
  #present: readonly WorkerRecord[] = [];
  #saidWaiting: string | undefined;

  constructor(listener: QueueListener) {
    this.#listener = listener;
  }

  knows(workerId: string): boolean {
    return this.#known.has(workerId) || this.#games.has(workerId);
  }

  /** Counts games that a worker has just played, in so many milliseconds. */
  credit(workerId: string, games: number, ms: number): void {
    this.#games.set(workerId, (this.#games.get(workerId) ?? 0) + games);
    const known = this.#known.get(workerId);
    if (!known) return;
    known.until = performance.now();
    known.since = Math.min(known.since, known.until - ms);
  }

  update(workers: readonly WorkerRecord[], queues: readonly BatchQueue[]): void {
    const serves = (worker: WorkerRecord, { record }: BatchQueue) =>
      worker.engine === ENGINE && !(record.name in worker.refusals);
    this.#present = workers.filter((worker) =>
      queues.length > 0 ? queues.some((queue) => serves(worker, queue)) : worker.engine === ENGINE,
    );
    this.cores = this.#present.reduce((sum, { cores }) => sum + cores, 0);
    const now = performance.now();
    for (const { id, name, cores } of this.#present)
      if (!this.#known.has(id)) this.#known.set(id, { name, cores, since: now, until: now });

    this.#sayRefusals(workers, queues);
    const unserved = queues.find((queue) => queue.isWaiting && !workers.some((each) => serves(each, queue)));
    this.#sayWaiting(unserved, workers.length);
    this.#listener.workers?.(this.#present.map(({ id }) => this.#progressOf(id)));
  }

  /** Says who has played how much. */
  finish(): void {
    const played = [...this.#known.keys()].map((id) => this.#progressOf(id)).filter(({ games }) => games > 0);
    if (played.length > 0) this.#listener.finished?.(played);
  }

  #progressOf(id: string): WorkerProgress {
    const { name = '', cores = 0, since = 0, until = 0 } = this.#known.get(id) ?? {};
    const games = this.#games.get(id) ?? 0;
    return { name, cores, games, gamesPerSecond: until > since ? (1000 * games) / (until - since) : 0 };
  }

  /** A lab's machines are alike, so each reason is given once, with the first worker that gave it. */
  #sayRefusals(workers: readonly WorkerRecord[], queues: readonly BatchQueue[]): void {
    for (const { name, refusals } of workers) {
      for (const { record } of queues) {
        const reason = refusals[record.name];
        if (reason === undefined || this.#saidRefusals.has(reason)) continue;
        this.#saidRefusals.add(reason);
        this.#listener.notice(`The worker ${name} leaves games to others: ${reason}.`);
      }
    }
  }

  #sayWaiting(queue: BatchQueue | undefined, workers: number): void {
    const needs = Object.entries(queue?.record.needs ?? {}).map(([name, version]) => `${name}: ${version}`);
    const text =
      workers === 0
        ? 'Waiting for a worker. Start one with `gridsoccer worker`, on the same queue.'
        : `Waiting for a worker that can take games with these needs: ${needs.join('; ')}.`;
    if (queue && text !== this.#saidWaiting) this.#listener.notice(text);
    this.#saidWaiting = queue && text;
  }
}

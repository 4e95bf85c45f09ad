// A run's end of one BullMQ queue: batches go in, and each comes back once, as an answer or as a failure.
import type { Queue, QueueEvents } from 'bullmq';
import { printable, shorten } from '../game/text.ts';
import type { BatchData } from './batch.ts';
import { libraries, type ServerConnection } from './connection.ts';
import type { QueueRecord } from './directory.ts';
import { BLOCK_SECONDS } from './timing.ts';

/** How many workers may fail at a batch, and how many may be lost with it, before BullMQ gives it up. */
export const MOST_ATTEMPTS = 2;
/** Events are trimmed as they are read, so this only has to be more than can be unread. */
const MOST_EVENTS = 100_000;
const LONGEST_REASON = 500;

export type Reply = { readonly answer: unknown } | { readonly failure: string };

interface Pending {
  readonly batch: BatchData;
  readonly resolve: (reply: Reply) => void;
  /** The heartbeats in a row at which the server did not have it. */
  misses: number;
}

export class BatchQueue {
  readonly record: QueueRecord;
  readonly #connection: ServerConnection;
  readonly #queue: Queue;
  readonly #events: QueueEvents;
  /** By job id. */
  readonly #pending = new Map<string, Pending>();
  #sent = 0;

  constructor(record: QueueRecord, connection: ServerConnection, onFailure: (error: unknown) => void) {
    this.record = record;
    this.#connection = connection;
    this.#queue = new libraries.Queue(record.name, {
      ...connection.bullOptions,
      defaultJobOptions: { attempts: MOST_ATTEMPTS, removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: MOST_EVENTS } },
    });
    this.#events = new libraries.QueueEvents(record.name, {
      ...connection.bullOptions,
      lastEventId: '0',
      blockingTimeout: BLOCK_SECONDS * 1000,
      autorun: false,
    });
    // These repeat the errors of the connection, which reports its own.
    this.#queue.on('error', () => {});
    this.#events.on('error', () => {});
    this.#events.on('completed', ({ jobId, returnvalue }, eventId) =>
      this.#settle(jobId, { answer: returnvalue }, eventId),
    );
    this.#events.on('failed', ({ jobId, failedReason }, eventId) => {
      const failure = /stalled/.test(failedReason)
        ? `${MOST_ATTEMPTS} workers died or fell silent while playing it`
        : printable(shorten(String(failedReason), LONGEST_REASON));
      this.#settle(jobId, { failure }, eventId);
    });
    this.#events.run().catch(onFailure);
  }

  get isWaiting(): boolean {
    return this.#pending.size > 0;
  }

  /** Resolves when the server has the batch. The reply comes later, and never if the run is withdrawn. */
  async send(batch: BatchData): Promise<{ reply: Promise<Reply> }> {
    const jobId = `batch-${++this.#sent}`;
    const reply = new Promise<Reply>((resolve) => this.#pending.set(jobId, { batch, resolve, misses: 0 }));
    await this.#queue.add('games', batch, { jobId });
    return { reply };
  }

  /** Sends again what the server has lost, as it does when it restarts. */
  async maintain(signal: AbortSignal): Promise<void> {
    const { redis } = this.#connection;
    const pending = [...this.#pending];
    const [isPaused, ...isHeld] = await Promise.all([
      this.#queue.isPaused(),
      ...pending.map(([jobId]) => redis.exists(this.#queue.toKey(jobId))),
    ]);
    signal.throwIfAborted();
    // A worker that took the run for dead pauses the queue as it begins to remove it.
    const repairs: Promise<unknown>[] = isPaused ? [this.#queue.resume()] : [];
    for (const [index, [jobId, each]] of pending.entries()) {
      each.misses = isHeld[index] ? 0 : each.misses + 1;
      // At the first miss its answer may be on the way.
      if (each.misses > 1 && this.#pending.has(jobId))
        repairs.push(this.#queue.add('games', each.batch, { jobId }));
    }
    await Promise.all(repairs);
  }

  async close(): Promise<void> {
    await Promise.all([this.#events.close(), this.#queue.close()]);
  }

  /** A second answer to a batch finds nobody waiting. */
  #settle(jobId: string, reply: Reply, eventId: string): void {
    // The events hold whole answers. If this fails, the next one trims them.
    this.#connection.redis.xtrim(this.#queue.toKey('events'), 'MINID', eventId).catch(() => {});
    this.#pending.get(jobId)?.resolve(reply);
    this.#pending.delete(jobId);
  }
}

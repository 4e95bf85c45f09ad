// What the server holds beside BullMQ's queues, so that runs and workers find each other. Other versions of
// gridsoccer read these records too, to say that they differ: add fields, and change none.
import type { Redis } from 'ioredis';
import * as z from 'zod/mini';
import { parseJson } from '../formats/json.ts';
import { printableLine, wholeNumber } from '../formats/shapes.ts';
import { libraries, PREFIX, type ServerConnection } from './connection.ts';
import { EXPIRY_MS, LEASE_MS } from './timing.ts';

const QUEUES = `${PREFIX}:queues`;
const WORKERS = `${PREFIX}:workers`;
/** Tells the workers to read the queues now, and not at their next heartbeat. */
export const QUEUES_CHANGED = `${PREFIX}:queues-changed`;
/** A run's teams by digest. The run lives for as long as this key does. */
const teamsKey = (run: string) => `${PREFIX}:teams:${run}`;

const MOST_CORES = 1024;
const id = z.string().check(z.regex(/^[\w-]{1,80}$/));
const text = printableLine.check(z.maxLength(2000));

const queueSchema = z.object({ name: id, run: id, needs: z.record(text, text) });
const workerSchema = z.object({
  id,
  name: text,
  cores: wholeNumber(1, MOST_CORES),
  engine: text,
  /** Why it takes nothing from a queue, by the queue's name. */
  refusals: z.record(id, text),
  /** By the server's clock, since the machines' own may differ. */
  seenAt: z.number(),
});

export type QueueRecord = z.infer<typeof queueSchema>;
export type WorkerRecord = z.infer<typeof workerSchema>;

/** Removes a queue and all its jobs from the server. */
async function obliterate(name: string, connection: ServerConnection): Promise<void> {
  const queue = new libraries.Queue(name, { ...connection.bullOptions, skipMetasUpdate: true });
  queue.on('error', () => {});
  try {
    await queue.obliterate({ force: true });
  } catch (error) {
    // BullMQ pauses the queue first. If it is then not paused, somebody else has just removed it.
    if (!/non-paused/.test((error as Error).message)) throw error;
  } finally {
    await queue.close();
  }
}

export class Directory {
  readonly #connection: ServerConnection;
  readonly #redis: Redis;

  constructor(connection: ServerConnection) {
    this.#connection = connection;
    this.#redis = connection.redis;
  }

  /** In one transaction, so that no team is ever there without an expiry. */
  async putTeam(run: string, digest: string, packed: string): Promise<void> {
    const key = teamsKey(run);
    const refusal = await this.#redis
      .multi()
      .hset(key, digest, packed)
      .pexpire(key, EXPIRY_MS)
      .exec()
      .then(
        (replies) => replies?.find(([error]) => error)?.[0],
        (error) => error.previousErrors?.[0] ?? error,
      );
    if (refusal) throw refusal;
  }

  team(run: string, digest: string): Promise<string | null> {
    return this.#redis.hget(teamsKey(run), digest);
  }

  /** Puts off a run's expiry, and returns how many of its teams the server holds. */
  async renew(run: string): Promise<number> {
    const key = teamsKey(run);
    const [count] = await Promise.all([this.#redis.hlen(key), this.#redis.pexpire(key, EXPIRY_MS)]);
    return count;
  }

  async isLive(run: string): Promise<boolean> {
    return (await this.#redis.exists(teamsKey(run))) > 0;
  }

  async endRun(run: string): Promise<void> {
    await Promise.all([this.#redis.del(teamsKey(run)), this.#redis.publish(QUEUES_CHANGED, '')]);
  }

  async putQueue(queue: QueueRecord): Promise<void> {
    const isNew = await this.#redis.hset(QUEUES, queue.name, JSON.stringify(queue));
    if (isNew) await this.#redis.publish(QUEUES_CHANGED, '');
  }

  /** A record goes after its queue, so that a worker can finish a removal that was cut short. */
  async removeQueues(queues: readonly QueueRecord[]): Promise<void> {
    for (const { name } of queues) {
      await obliterate(name, this.#connection);
      await this.#redis.hdel(QUEUES, name);
    }
  }

  /** The queues of the runs that go on, and those that are left from runs that have ended. */
  async queues(): Promise<{ live: QueueRecord[]; ended: QueueRecord[] }> {
    const queues = await this.#records(QUEUES, queueSchema);
    const isLive = await Promise.all(queues.map(({ run }) => this.isLive(run)));
    return {
      live: queues.filter((_, index) => isLive[index]),
      ended: queues.filter((_, index) => !isLive[index]),
    };
  }

  async putWorker(worker: Omit<WorkerRecord, 'seenAt'>): Promise<void> {
    const record = JSON.stringify({ ...worker, seenAt: await this.#now() });
    await Promise.all([
      this.#redis.hset(WORKERS, worker.id, record),
      this.#redis.pexpire(WORKERS, EXPIRY_MS),
    ]);
  }

  async removeWorker(workerId: string): Promise<void> {
    await this.#redis.hdel(WORKERS, workerId);
  }

  /** The workers that have been heard from lately. It removes the others. */
  async workers(): Promise<WorkerRecord[]> {
    const [now, workers] = await Promise.all([this.#now(), this.#records(WORKERS, workerSchema)]);
    const isSilent = ({ seenAt }: WorkerRecord) => now - seenAt > LEASE_MS / 2;
    await Promise.all(workers.filter(isSilent).map((worker) => this.removeWorker(worker.id)));
    return workers.filter((worker) => !isSilent(worker));
  }

  async #now(): Promise<number> {
    const [seconds, microseconds] = await this.#redis.time();
    return Number(seconds) * 1000 + Number(microseconds) / 1000;
  }

  /** Leaves out what is malformed. */
  async #records<Shape>(key: string, schema: z.ZodMiniType<Shape>): Promise<Shape[]> {
    return (await this.#redis.hvals(key)).flatMap((json) => schema.safeParse(parseJson(json)).data ?? []);
  }
}

// The connection to the server. It is made again whenever it breaks, and requests wait for that.
import { pathToFileURL } from 'node:url';
import type { Redis } from 'ioredis';
import { MachineError } from '../common/errors.ts';
import { packagePath } from '../common/paths.ts';
import { printable } from '../game/text.ts';
import { addressOf } from './address.ts';
import type * as Libraries from './libraries.ts';
import { BLOCK_SECONDS, HEARTBEAT_MS, LEASE_MS } from './timing.ts';

export const libraries: typeof Libraries = await import(
  pathToFileURL(packagePath('dist/queue/libraries.js')).href
);

/** Of every key on the server. */
export const PREFIX = 'gridsoccer';

/** The libraries' own messages name the host. */
const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'nothing listens at its address',
  ECONNRESET: 'it broke off, as it does if redis:// and rediss:// are mixed up',
  ENOTFOUND: 'its host is unknown',
  EAI_AGAIN: 'its host cannot be looked up',
  EHOSTUNREACH: 'its host cannot be reached',
  ENETUNREACH: 'its network cannot be reached',
  ETIMEDOUT: 'it does not answer',
};

export const isReplyError = (error: unknown): error is Error =>
  error instanceof Error && error.name === 'ReplyError';

/** Makes a `MachineError` of a request that the server turned down. Other errors pass unchanged. */
export function explained(error: unknown): unknown {
  if (!isReplyError(error)) return error;
  if (/^(WRONGPASS|NOAUTH)|\bAUTH\b/.test(error.message))
    return new MachineError("the queue's server wants another password, or user, than the URL gives");
  return new MachineError(`the queue's server refused: ${printable(error.message.split('. ')[0])}`);
}

export interface ConnectionListener {
  notice(text: string): void;
  /** For what trying again cannot mend, such as a wrong password. */
  failure(error: unknown): void;
}

export class ServerConnection {
  readonly redis: Redis;
  readonly #listener: ConnectionListener;
  #isClosed = false;
  #isAway = false;
  #cause: string | undefined;

  constructor(url: string, listener: ConnectionListener) {
    this.#listener = listener;
    // BullMQ's own connections are copies of this one, with the same options.
    this.redis = new libraries.Redis({
      ...addressOf(url),
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.#isClosed ? null : HEARTBEAT_MS),
      // A cable that is pulled closes no socket.
      socketTimeout: LEASE_MS + BLOCK_SECONDS * 1000,
      disconnectTimeout: 0,
    });
    this.redis.on('error', (error) => this.#onError(error));
    this.redis.on('reconnecting', () => this.#onLost());
    this.redis.on('ready', () => {
      if (this.#isAway) listener.notice("The queue's server answers.");
      [this.#isAway, this.#cause] = [false, undefined];
    });
  }

  get isUp(): boolean {
    return this.redis.status === 'ready';
  }

  /** For BullMQ's classes. Their own check of the server would print its warnings once for each. */
  get bullOptions() {
    return { connection: this.redis, prefix: PREFIX, skipVersionCheck: true };
  }

  /** Resolves when the server answers, and rejects if it will not do. */
  async check(): Promise<void> {
    const info = await this.redis.info();
    const field = (name: string) => new RegExp(`^${name}:([\\w.-]+)`, 'm').exec(info)?.[1] ?? 'unknown';
    const version = field('redis_version');
    if (version.localeCompare('6.2', 'en', { numeric: true }) < 0)
      throw new MachineError(`the queue's server must be Valkey, or Redis 6.2 or later, and is ${version}`);
    const policy = field('maxmemory_policy');
    if (policy !== 'noeviction')
      this.#listener.notice(
        `The queue's server may drop games when it is full (maxmemory-policy ${policy}), and they are then played again. Set that to noeviction.`,
      );
  }

  close(): void {
    this.#isClosed = true;
    this.redis.disconnect();
  }

  #onError(error: NodeJS.ErrnoException): void {
    const { code = 'ETIMEDOUT' } = error;
    if (isReplyError(error)) this.#listener.failure(explained(error));
    else if (/CERT|SIGNATURE|^ERR_(SSL|TLS)/.test(code))
      this.#listener.failure(
        new MachineError(
          `TLS with the queue's server failed (${code}). If you made its certificate yourself, name that file in NODE_EXTRA_CA_CERTS.`,
        ),
      );
    else this.#cause = CAUSES[code] ?? code;
  }

  #onLost(): void {
    if (!this.#isAway)
      this.#listener.notice(`Waiting for the queue's server: ${this.#cause ?? 'it closed the connection'}.`);
    this.#isAway = true;
  }
}

// Brings a fit in another thread up to date with the stored games.
import { once } from 'node:events';
import { setImmediate as afterOtherEvents } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../common/paths.ts';
import type { FittedVersion } from './fit.ts';
import type { FitRequest } from './fit-worker.ts';
import type { LadderStore } from './store.ts';

/** Few enough that no page waits long while they are read. */
const GAMES_AT_ONCE = 2000;

export class FitThread {
  readonly #store: LadderStore;
  #worker: Worker | undefined;
  /** The id of the last game that the worker has. */
  #lastGame = 0;

  constructor(store: LadderStore) {
    this.#store = store;
  }

  /** One call at a time. After a failure, the next begins again from the first game. */
  async ratings(wanted: readonly number[], anchor: number | undefined, signal: AbortSignal) {
    try {
      signal.throwIfAborted();
      this.#worker ??= this.#start();
      const worker = this.#worker;
      const send = (request: FitRequest) => worker.postMessage(request);
      for (;;) {
        const games = this.#store.ratedGames(this.#lastGame, GAMES_AT_ONCE);
        this.#lastGame = games.at(-1)?.id ?? this.#lastGame;
        send({ games });
        if (games.length < GAMES_AT_ONCE) break;
        await afterOtherEvents(undefined, { signal });
      }
      if (worker.threadId < 0) throw new Error('the thread that fits them has ended');
      send({ wanted, anchor });
      const [fitted] = await once(worker, 'message', { signal });
      return fitted as Map<number, FittedVersion>;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    [this.#worker, this.#lastGame] = [undefined, 0];
    await worker?.terminate();
  }

  #start(): Worker {
    // A death between requests is found by the next.
    return new Worker(packagePath('dist/ladder/fit-worker.js'), { execArgv: [] }).on('error', () => {});
  }
}

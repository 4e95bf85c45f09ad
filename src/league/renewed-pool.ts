// A pool's workers keep the code of every team that they have played, which over a term is too much.
import { Pool } from '../run/pool.ts';

const USES_OF_ONE_POOL = 50;

interface PoolInUse {
  readonly pool: Pool;
  uses: number;
  users: number;
}

/** Lends a pool, and replaces it after some uses. The caller keeps to `concurrency`. */
export class RenewedPool {
  readonly #concurrency: number;
  readonly #open = new Set<Pool>();
  #current: PoolInUse | undefined;
  #isClosed = false;

  constructor(concurrency: number) {
    this.#concurrency = concurrency;
  }

  async use<Value>(work: (pool: Pool) => Promise<Value>): Promise<Value> {
    if (this.#isClosed) throw new Error('the pool was closed');
    const lent = this.#current ?? { pool: new Pool(this.#concurrency), uses: 0, users: 0 };
    this.#open.add(lent.pool);
    this.#current = ++lent.uses < USES_OF_ONE_POOL ? lent : undefined;
    lent.users++;
    try {
      return await work(lent.pool);
    } finally {
      if (--lent.users === 0 && lent !== this.#current)
        await lent.pool.close().then(() => this.#open.delete(lent.pool));
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#open].map((pool) => pool.close()));
  }
}

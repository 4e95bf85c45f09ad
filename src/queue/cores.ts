// This machine's cores, each with a runner that is started when it is first needed.
import { EventEmitter, once } from 'node:events';
import type { Runner } from '../judge/job.ts';

export class Cores {
  readonly count: number;
  readonly events = new EventEmitter<{ free: [] }>().setMaxListeners(0);
  readonly #newRunner: () => Runner;
  readonly #idle: Runner[] = [];
  readonly #closing = new Set<Promise<void>>();
  #busy = 0;
  #generation = 0;

  constructor(count: number, newRunner: () => Runner) {
    this.count = count;
    this.#newRunner = newRunner;
  }

  get hasFree(): boolean {
    return this.#busy < this.count;
  }

  /** Waits for a free core, and lends its runner. The signal ends the games in play. */
  async use<Value>(signal: AbortSignal, work: (runner: Runner) => Promise<Value>): Promise<Value> {
    while (!this.hasFree) await once(this.events, 'free', { signal });
    signal.throwIfAborted();
    this.#busy++;
    const generation = this.#generation;
    const runner = this.#idle.pop() ?? this.#newRunner();
    const close = () => this.#close(runner);
    signal.addEventListener('abort', close);
    try {
      const value = await work(runner);
      // A runner may still finish as it closes, when BullMQ would drop the answer and keep the batch locked.
      signal.throwIfAborted();
      return value;
    } finally {
      signal.removeEventListener('abort', close);
      if (signal.aborted || generation !== this.#generation) close();
      else this.#idle.push(runner);
      this.#busy--;
      this.events.emit('free');
    }
  }

  /** Runners keep the teams that they have played. This closes the idle ones now, and the others after their work. */
  async forgetTeams(): Promise<void> {
    this.#generation++;
    for (const runner of this.#idle.splice(0)) this.#close(runner);
    await Promise.all(this.#closing);
  }

  #close(runner: Runner): void {
    const closing = runner.close().finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }
}

// This machine's cores, each with a runner that is started when it is first needed.
import { EventEmitter } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Runner } from '../judge/job.ts';

export class Cores {
  readonly count: number;
  readonly events = new EventEmitter<{ free: [] }>();
  readonly #limit: LimitFunction;
  readonly #newRunner: () => Runner;
  readonly #idle: Runner[] = [];
  readonly #closing = new Set<Promise<void>>();
  #generation = 0;

  constructor(count: number, newRunner: () => Runner) {
    this.count = count;
    this.#limit = pLimit(count);
    this.#newRunner = newRunner;
  }

  get hasFree(): boolean {
    return this.#limit.activeCount + this.#limit.pendingCount < this.count;
  }

  /** Waits for a free core, and lends its runner. The signal ends the games in play. */
  use<Value>(signal: AbortSignal, work: (runner: Runner) => Promise<Value>): Promise<Value> {
    return this.#limit(() => this.#lend(signal, work)).finally(() => this.events.emit('free'));
  }

  async #lend<Value>(signal: AbortSignal, work: (runner: Runner) => Promise<Value>): Promise<Value> {
    signal.throwIfAborted();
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

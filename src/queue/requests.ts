// Requests that a signal interrupts. One that is under way goes on, and could write after the clean-up.
import { unlessAborted } from './timing.ts';

export class Requests {
  readonly #signal: AbortSignal;
  readonly #unfinished = new Set<Promise<unknown>>();

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  /** Starts nothing after the signal, and rejects at once when it comes. */
  async make<Value>(start: () => Promise<Value>): Promise<Value> {
    this.#signal.throwIfAborted();
    const request = start().finally(() => this.#unfinished.delete(request));
    this.#unfinished.add(request);
    return unlessAborted(this.#signal, request);
  }

  /** Wait for this before removing what the requests write. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#unfinished);
  }
}

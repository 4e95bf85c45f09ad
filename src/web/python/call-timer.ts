/** At this signal the runner says where its team is stuck. */
const SIGURG = 23;
/** A longer gap between readings is taken to be the computer's, such as a sleep, and not the team's. */
const LONGEST_GAP_MS = 100;

/**
 * Sends Python a signal when a call passes its limit.
 *
 * Pyodide polls element 0 of its interrupt buffer for a signal. Another thread could write there only on
 * a site that sends special headers, so here that element is a getter which reads the clock.
 */
export class CallTimer {
  /** Whether the last call passed its limit. */
  expired = false;
  #leftMs = Infinity;
  #readAt: number | undefined;

  readonly interruptBuffer = Object.defineProperty({}, 0, {
    get: () => this.#signal(),
    set() {},
  }) as Int32Array;

  start(limitMs: number): void {
    this.expired = false;
    this.#leftMs = limitMs;
    this.#readAt = undefined;
  }

  stop(): void {
    this.#leftMs = Infinity;
  }

  #signal(): number {
    const now = performance.now();
    this.#leftMs -= Math.min(now - (this.#readAt ?? now), LONGEST_GAP_MS);
    this.#readAt = now;
    if (this.#leftMs > 0) return 0;
    this.expired = true;
    this.stop();
    return SIGURG;
  }
}

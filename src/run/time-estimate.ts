// How long a run will take, from the pace of its games so far.

/** The first games are slow, while teams' code is being optimised. */
const FIRST_AFTER_MS = 5000;
/** A shorter run is over before an estimate is of use. */
const LONG_RUN_MS = 30_000;
/** An estimate is given again when the whole run's length has changed by this factor. */
const WORTH_CORRECTING = 1.5;

interface Sample {
  readonly ms: number;
  readonly played: number;
}

export class TimeEstimate {
  #first: Sample | undefined;
  #dueAfterMs = FIRST_AFTER_MS;
  /** The whole run's length, as it was last given. */
  #givenMs: number | undefined;

  /** Takes each report of progress, and returns the milliseconds that are left whenever those are news. */
  update(played: number, games: number, nowMs: number): number | undefined {
    this.#first ??= { ms: nowMs, played };
    const elapsedMs = nowMs - this.#first.ms;
    if (elapsedMs < this.#dueAfterMs || played <= this.#first.played) return undefined;
    this.#dueAfterMs = 2 * elapsedMs;
    const leftMs = (elapsedMs * (games - played)) / (played - this.#first.played);
    const wholeMs = elapsedMs + leftMs;
    const isNews =
      this.#givenMs === undefined
        ? leftMs >= LONG_RUN_MS
        : Math.max(wholeMs / this.#givenMs, this.#givenMs / wholeMs) >= WORTH_CORRECTING;
    if (!isNews) return undefined;
    this.#givenMs = wholeMs;
    return leftMs;
  }
}

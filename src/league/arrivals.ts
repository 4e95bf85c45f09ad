// When a request counts as having arrived. A busy server reads one long after it came, and cannot learn how long.
// So a deadline closes only once the server has read all that was waiting when it passed.
import { setImmediate as afterOtherEvents, setTimeout as sleep } from 'node:timers/promises';
import type { LeagueStore } from './store/store.ts';

const LOOK_EVERY_MS = 100;
/** Each turn of the event loop accepts one connection, and 511 may wait. Idle turns take microseconds. */
const TURNS_TO_READ_ALL = 1000;

export class Arrivals {
  readonly #store: LeagueStore;
  /** The times of the deadlines that have not closed. One that is set in the past is never among them. */
  readonly #open = new Set<number>();

  constructor(store: LeagueStore) {
    this.#store = store;
    this.#noteDeadlines();
    store.events.on('change', () => this.#noteDeadlines());
  }

  /** Of a request that has just been read: now, or the team's deadline if it may have waited since before that. */
  timeFor(team: number): number {
    const { deadline } = this.#store.team(team);
    return deadline && this.#open.has(deadline.at) ? Math.min(deadline.at, Date.now()) : Date.now();
  }

  async closeDeadlines(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const passed = [...this.#open].filter((at) => at < Date.now());
      if (passed.length > 0) for (let turn = 0; turn < TURNS_TO_READ_ALL; turn++) await afterOtherEvents();
      for (const at of passed) this.#open.delete(at);
      await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    }
  }

  #noteDeadlines(): void {
    for (const { deadline } of this.#store.snapshot.teams.values())
      if (deadline && deadline.at >= Date.now()) this.#open.add(deadline.at);
  }
}

// Takes finished games to published ratings. They are stored first, so a rating never rests on a game that is lost.
import { setImmediate as afterOtherEvents } from 'node:timers/promises';
import { FitThread } from './fit-thread.ts';
import type { LadderGame, LadderStore } from './store.ts';
import type { RatingTable } from './table.ts';

/** The landmark whose rating is 1500. */
const ANCHOR = 'cows';
/** Few enough that no page waits long while they are written. */
const GAMES_PER_WRITE = 500;
/** While games keep every core busy, rating waits this many times as long as it last took. */
const WAIT_PER_RUN = 10;

export class Rater {
  /** It starts due, since the store may hold games that were never rated. */
  state: 'done' | 'due' | 'running' | 'failed' = 'due';
  readonly #store: LadderStore;
  readonly #table: RatingTable;
  readonly #fit: FitThread;
  /** The games that no published rating holds yet, and how many of them are stored. */
  readonly #finished: LadderGame[] = [];
  #stored = 0;
  #isAskedAgain = false;
  #nextAt = 0;

  constructor(store: LadderStore, table: RatingTable) {
    this.#store = store;
    this.#table = table;
    this.#fit = new FitThread(store);
  }

  get msToWait(): number {
    return this.#nextAt - performance.now();
  }

  /** Makes a run due. One that has failed stays so, until it is retried. */
  add(games: readonly LadderGame[]): void {
    this.#finished.push(...games);
    this.#isAskedAgain = true;
    if (this.state === 'done') this.state = 'due';
  }

  retry(): void {
    if (this.state === 'failed') this.state = 'done';
    this.add([]);
  }

  /** `onRated` is given the games in the same step in which their ratings are shown. A failure loses none. */
  async run(signal: AbortSignal, onRated: (games: readonly LadderGame[]) => void): Promise<void> {
    const [started, count] = [performance.now(), this.#finished.length];
    [this.state, this.#isAskedAgain] = ['running', false];
    try {
      while (this.#stored < count) {
        const games = this.#finished.slice(this.#stored, Math.min(this.#stored + GAMES_PER_WRITE, count));
        this.#store.addGames(games);
        this.#stored += games.length;
        this.#table.expect(games.map(({ west, east, result }) => ({ west, east, winner: result.winner })));
        await afterOtherEvents(undefined, { signal });
      }
      const standings = this.#table.standings();
      const anchor = standings.find(({ builtIn }) => builtIn === ANCHOR)?.version;
      const versions = standings.map(({ version }) => version);
      this.#table.publish(await this.#fit.ratings(versions, anchor, signal), Date.now());
    } catch (error) {
      this.state = 'failed';
      throw error;
    }
    [this.state, this.#stored] = [this.#isAskedAgain ? 'due' : 'done', 0];
    this.#nextAt = performance.now() + WAIT_PER_RUN * (performance.now() - started);
    onRated(this.#finished.splice(0, count));
  }

  close(): Promise<void> {
    return this.#fit.close();
  }
}

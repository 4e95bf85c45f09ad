// Shortens the wait for a team that times out in game after game, so that one endless loop does not stall a
// long run. It goes by results alone, and never by measured times, so that every run comes to the same limits.
import type { GameResult } from '../game/result.ts';
import { SIDES, type Side } from '../game/team.ts';
import { type Limits, limitPassedIn, type TeamLimits, type TimeLimit } from '../judge/limits.ts';

/** The timeouts in a row that bring probation. A short limit could cut off a legal turn, so one whole game earns more. */
const TIMEOUTS_IN_A_ROW = { atFirst: 3, afterAWholeGame: 12 };
const SHARE_OF_LIMIT = 1 / 100;
const LEAST_MS = 10;

/** All that is needed of a game, which a journal has too. */
export type Outcome = Pick<GameResult, 'fault'>;

interface History {
  readonly hasFinished: boolean;
  /** Timeouts since it last played a game to its end, and the limit that the latest passed. */
  readonly timeouts: number;
  readonly passed?: TimeLimit;
}

const NEW: History = { hasFinished: false, timeouts: 0 };
const FINISHED: History = { hasFinished: true, timeouts: 0 };

const isPowerOfTwo = (number: number) => (number & (number - 1)) === 0;

export function cutShort(limits: Limits, passed: TimeLimit): TeamLimits {
  const shortMs = Math.max(LEAST_MS, Math.ceil(limits[passed] * SHARE_OF_LIMIT));
  return { ...limits, [passed]: shortMs, cutShort: passed };
}

/** Teams are told apart by identity, so that two entries with the same code do not share a history. */
export class Probation<Team> {
  readonly #limits: Limits;
  readonly #histories: Map<Team, History>;

  constructor(limits: Limits, histories: Iterable<[Team, History]> = []) {
    this.#limits = limits;
    this.#histories = new Map(histories);
  }

  copy(): Probation<Team> {
    return new Probation(this.#limits, this.#histories);
  }

  limitsFor(team: Team): TeamLimits {
    const { hasFinished, timeouts, passed } = this.#historyOf(team);
    const enough = hasFinished ? TIMEOUTS_IN_A_ROW.afterAWholeGame : TIMEOUTS_IN_A_ROW.atFirst;
    // Ever more seldom it gets the full limits again, in case it was only slow.
    if (!passed || timeouts < enough || isPowerOfTwo(timeouts)) return this.#limits;
    return cutShort(this.#limits, passed);
  }

  record(game: Readonly<Record<Side, Team>>, { fault }: Outcome): void {
    if (!fault) for (const side of SIDES) this.#histories.set(game[side], FINISHED);
    else this.#addTimeout(game[fault.side], limitPassedIn(fault));
  }

  /** For a game that has no result yet: a team that timed out last time is likely to again. */
  guess(game: Readonly<Record<Side, Team>>): void {
    for (const side of SIDES) this.#addTimeout(game[side], this.#historyOf(game[side]).passed);
  }

  #addTimeout(team: Team, passed: TimeLimit | undefined): void {
    const { hasFinished, timeouts } = this.#historyOf(team);
    if (passed) this.#histories.set(team, { hasFinished, timeouts: timeouts + 1, passed });
  }

  #historyOf(team: Team): History {
    return this.#histories.get(team) ?? NEW;
  }
}

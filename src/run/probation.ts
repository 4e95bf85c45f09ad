import { faultsOf, type GameResult } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import type { Job } from '../judge/job.ts';
import type { Limits, TeamLimits } from '../judge/limits.ts';

const TIMEOUTS_IN_A_ROW = 3;
/** Probation leaves a team this share of its limits, and never less than the two floors below. */
const SHARE_OF_LIMITS = 1 / 100;
const LEAST_MS = 10;
const TIMES_ITS_SLOWEST = 4;

/** The longest calls that the referee has seen a team finish. */
export interface Slowest {
  loadMs: number;
  turnMs: number;
}

interface Conduct {
  /** Timeouts since it last played a game to its end. */
  streak: number;
  /** Whether it has played a game to its end, and whether the referee was timing its calls in one. */
  wholeGames: 'none' | 'untimed' | 'timed';
  readonly slowest: Slowest;
}

const isPowerOfTwo = (number: number) => (number & (number - 1)) === 0;

/**
 * Shortens the wait for a team that times out in game after game, so that one endless loop does not stall
 * a long run. A short limit could cut off a slow but legal turn, so it is used sparingly, and only for a
 * team that has never finished a game or whose turns have been timed through a whole one.
 */
export class Probation {
  readonly #limits: Limits;
  readonly #conduct = new Map<string, Conduct>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** The referee keeps this up to date as it watches the team's calls return. */
  slowestOf(hash: string): Slowest {
    return this.#conductOf(hash).slowest;
  }

  note(job: Job, result: GameResult, refereed: boolean): void {
    for (const side of SIDES) {
      const conduct = this.#conductOf(job[side]);
      if (faultsOf(result).some((fault) => fault.side === side && fault.kind === 'timeout')) {
        conduct.streak++;
      } else if (result.ending !== 'forfeit') {
        conduct.streak = 0;
        if (conduct.wholeGames !== 'timed') conduct.wholeGames = refereed ? 'timed' : 'untimed';
      }
    }
  }

  /** Whether its next game should go straight to the referee, to be timed under the full limits. */
  isUnderWatch(hash: string): boolean {
    return this.#conductOf(hash).streak > 0 && !this.limitsFor(hash).onProbation;
  }

  limitsFor(hash: string): TeamLimits {
    const { streak, wholeGames, slowest } = this.#conductOf(hash);
    const usual = this.#limits;
    // Ever more seldom it gets the full limits again, in case it was only slow.
    if (streak < TIMEOUTS_IN_A_ROW || isPowerOfTwo(streak) || wholeGames === 'untimed') return usual;
    const cut = (limit: number, seen: number) =>
      Math.min(limit, Math.ceil(Math.max(LEAST_MS, limit * SHARE_OF_LIMITS, seen * TIMES_ITS_SLOWEST)));
    return {
      ...usual,
      loadMs: cut(usual.loadMs, slowest.loadMs),
      turnMs: cut(usual.turnMs, slowest.turnMs),
      onProbation: true,
    };
  }

  #conductOf(hash: string): Conduct {
    const conduct = this.#conduct.get(hash) ?? {
      streak: 0,
      wholeGames: 'none',
      slowest: { loadMs: 0, turnMs: 0 },
    };
    this.#conduct.set(hash, conduct);
    return conduct;
  }
}

import { faultsOf, type GameResult } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import type { Job } from './job.ts';
import type { Limits, TeamLimits } from './limits.ts';

const TIMEOUTS_BEFORE_PROBATION = 2;
const SHARE_OF_GAMES = 1 / 10;
/** Probation leaves a team this many times the longest call that it was ever seen to finish. */
const HEADROOM = 4;
const LEAST_MS = 10;
const SHORTEST_SHARE_OF_LOAD = 1 / 50;
const SHORTEST_SHARE_OF_TURN = 1 / 100;

export interface Slowest {
  loadMs: number;
  turnMs: number;
}

interface Conduct {
  games: number;
  timeouts: number;
  readonly slowest: Slowest;
}

/** Shortens the wait for teams that keep timing out, so that one endless loop does not stall a long run. */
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

  note(job: Job, result: GameResult): void {
    for (const side of SIDES) this.#conductOf(job[side]).games++;
    for (const { kind, side } of faultsOf(result)) {
      if (kind === 'timeout') this.#conductOf(job[side]).timeouts++;
    }
  }

  limitsFor(hash: string): TeamLimits {
    const { games, timeouts, slowest } = this.#conductOf(hash);
    const usual = this.#limits;
    if (timeouts < TIMEOUTS_BEFORE_PROBATION || timeouts < games * SHARE_OF_GAMES) return usual;
    const cut = (limit: number, share: number, seen: number) =>
      Math.min(limit, Math.ceil(Math.max(LEAST_MS, limit * share, seen * HEADROOM)));
    return {
      ...usual,
      loadMs: cut(usual.loadMs, SHORTEST_SHARE_OF_LOAD, slowest.loadMs),
      turnMs: cut(usual.turnMs, SHORTEST_SHARE_OF_TURN, slowest.turnMs),
      onProbation: true,
    };
  }

  #conductOf(hash: string): Conduct {
    const conduct = this.#conduct.get(hash) ?? { games: 0, timeouts: 0, slowest: { loadMs: 0, turnMs: 0 } };
    this.#conduct.set(hash, conduct);
    return conduct;
  }
}

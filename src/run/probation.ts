// Shortens the wait for a team that keeps timing out, so that one endless loop does not stall a long run.
//
// A limit is cut only after a timeout under the full one against that same opponent. It goes by the results of
// the pairing's earlier games and of a fixed trial, so nothing else in the run can change it.
import type { GameResult } from '../game/result.ts';
import { SIDES, type Side } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import { callLimitOf, type Limits, type TeamLimits, type TimeLimit } from '../judge/limits.ts';
import { packBuiltIn } from '../pack/built-in.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { codeIn, jobFor, type PlannedGame } from './jobs.ts';

/** A short limit could cut off a legal turn, so it takes this many timeouts in a row, or one and a failed trial. */
const TIMEOUTS_IN_A_ROW = 12;
/** After this many, twice as many and so on, one game has the full limit, in case the team was only slow. */
const FIRST_RETRY = 16;
const SHARE_OF_LIMIT = 1 / 100;
const LEAST_MS = 10;
/** A team fails its trial by timing out against each of these, on each side. */
const TRIAL_OPPONENTS = ['kickers', 'spaniels'];

const isPowerOfTwo = (number: number) => (number & (number - 1)) === 0;

export function cutShort(limits: Limits, passed: TimeLimit): TeamLimits {
  const shortMs = Math.max(LEAST_MS, Math.ceil(limits[passed] * SHARE_OF_LIMIT));
  return { ...limits, [passed]: shortMs, cutShort: passed };
}

/** How the games between two teams have ended so far. */
export class PairingHistory {
  hasFinishedGame = false;
  /** Each team's timeouts since a game was last played to its end, and the limit that the latest passed. */
  timeouts: Map<PackedTeam, { readonly count: number; readonly passed: TimeLimit }> | undefined;

  /** Games must be added in the schedule's order. */
  add(game: PlannedGame, { fault }: Pick<GameResult, 'fault'>): void {
    // Values of its own make each game another team's.
    if (game.params) return;
    const passed = fault && callLimitOf(fault);
    if (!fault) {
      this.hasFinishedGame = true;
      this.timeouts = undefined;
    } else if (passed) {
      const team = game[fault.side];
      this.timeouts ??= new Map();
      this.timeouts.set(team, { count: (this.timeouts.get(team)?.count ?? 0) + 1, passed });
    }
  }

  /** Whether the next game may have a short limit. */
  get mayCutShort(): boolean {
    if (!this.timeouts) return false;
    return (
      !this.hasFinishedGame || [...this.timeouts.values()].some(({ count }) => count >= TIMEOUTS_IN_A_ROW)
    );
  }
}

/** Teams are told apart by identity, so that two entries with the same code do not share a history. */
export class Probation {
  readonly #limits: Limits;
  readonly #runner: Runner;
  /** Whether each team that has needed a trial failed it. */
  readonly #trials = new Map<PackedTeam, Promise<boolean>>();
  /** The teams that are on trial, or have failed it. */
  readonly #suspects = new Set<PackedTeam>();

  constructor(limits: Limits, runner: Runner) {
    this.#limits = limits;
    this.#runner = runner;
  }

  /** Whether a pairing's next game is likely to end in a timeout. That never changes a result. */
  expectsTimeout({ west, east }: PlannedGame, history: PairingHistory): boolean {
    if (history.mayCutShort) return true;
    return !history.hasFinishedGame && (this.#suspects.has(west) || this.#suspects.has(east));
  }

  /** For a pairing's next game. It may play a trial, so the caller must hold one of the runner's places. */
  async limitsFor(game: PlannedGame, history: PairingHistory): Promise<Record<Side, TeamLimits>> {
    const limitsOf = async (team: PackedTeam): Promise<TeamLimits> => {
      const { count = 0, passed } = history.timeouts?.get(team) ?? {};
      if (passed && !history.hasFinishedGame && !this.#trials.has(team))
        this.#trials.set(team, this.#failsTrial(team, game));
      const hangs = !history.hasFinishedGame && (await this.#trials.get(team));
      const isRetry = count >= FIRST_RETRY && isPowerOfTwo(count);
      const isCut = passed && (hangs || count >= TIMEOUTS_IN_A_ROW) && !isRetry;
      const limits = isCut ? cutShort(this.#limits, passed) : this.#limits;
      return hangs ? { ...limits, timeoutExpected: true } : limits;
    };
    return { west: await limitsOf(game.west), east: await limitsOf(game.east) };
  }

  async #failsTrial(team: PackedTeam, { settings }: PlannedGame): Promise<boolean> {
    this.#suspects.add(team);
    const limits = { west: this.#limits, east: this.#limits };
    for (const [seed, id] of TRIAL_OPPONENTS.entries()) {
      for (const side of SIDES) {
        const opponent = packBuiltIn(id);
        const game = { west: opponent, east: opponent, [side]: team, settings: { ...settings, seed } };
        const job = jobFor(game, { ...limits, [side]: { ...this.#limits, timeoutExpected: true } }, 'result');
        const [{ result }] = await this.#runner.play([job], codeIn([game]));
        if (result.fault && callLimitOf(result.fault)) continue;
        this.#suspects.delete(team);
        return false;
      }
    }
    return true;
  }
}

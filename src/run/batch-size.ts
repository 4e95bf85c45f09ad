import { MOST_GAMES_IN_BATCH } from '../judge/batched/batches.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { PlannedGame } from './jobs.ts';

/** Long enough that messages cost little, and short enough for smooth progress and an even finish. */
const SCRIPTS = { batchMs: 150, firstGuessMs: 30 };
/** Games with a team that is a process are quick only when many go on at once. */
const PROGRAMS = { batchMs: 25_000, firstGames: 150 };

/** Processes push each other out of the processor's cache, so a batch with this many games takes no further ones. */
export const ENOUGH = { processes: 8, games: 100 };

export const hasProgram = ({ west, east }: PlannedGame): boolean =>
  west.code.kind === 'program' || east.code.kind === 'program';

/** What a batch holds so far. */
export class BatchContents {
  /** How much of a whole batch its games fill. */
  share = 0;
  #games = 0;
  readonly #programs = new Set<PackedTeam>();

  /** `size` is the share of a whole batch that it may fill. */
  hasRoomFor({ west, east }: PlannedGame, size: number): boolean {
    if (this.share >= size || this.#games === MOST_GAMES_IN_BATCH) return false;
    const isEnough = this.#games >= ENOUGH.games && this.#programs.size >= ENOUGH.processes;
    return !isEnough || !(this.#needsProcess(west) || this.#needsProcess(east));
  }

  add({ west, east }: PlannedGame, share: number): void {
    this.share += share;
    this.#games++;
    if (this.#needsProcess(west)) this.#programs.add(west);
    if (this.#needsProcess(east)) this.#programs.add(east);
  }

  #needsProcess(team: PackedTeam): boolean {
    return team.code.kind === 'program' && !this.#programs.has(team);
  }
}

/** Sizes batches by how long games have been taking. That never changes a result. */
export class BatchSize {
  readonly #scriptMs = new Map<PackedTeam, number>();
  /** One figure for all, since the judge gives back the games that it has no time for. */
  #programGames = PROGRAMS.firstGames;
  readonly #scriptBatchMs: number;

  constructor(scriptBatchMs = SCRIPTS.batchMs) {
    this.#scriptBatchMs = scriptBatchMs;
  }

  /** How much of a batch a game fills. */
  shareOf(game: PlannedGame): number {
    const share = hasProgram(game)
      ? 1 / this.#programGames
      : Math.max(this.#msFor(game.west), this.#msFor(game.east)) / this.#scriptBatchMs;
    return Math.max(share, 1 / MOST_GAMES_IN_BATCH);
  }

  /** The first `played` of the games took `ms`. One batch is weak evidence, so an estimate moves by a bounded step. */
  record(games: readonly PlannedGame[], played: number, ms: number): void {
    if (hasProgram(games[0])) {
      this.#recordPrograms(games.length, played, ms);
      return;
    }
    const teams = new Set<PackedTeam>();
    for (const { west, east } of games.slice(0, played)) teams.add(west).add(east);
    for (const team of teams) this.#scriptMs.set(team, Math.max(ms / played, this.#msFor(team) / 2));
  }

  /** Such a batch lasts at least as long as its longest game, so being slow is no reason to make it smaller. */
  #recordPrograms(given: number, played: number, ms: number): void {
    this.#programGames =
      played < given
        ? Math.max(played, this.#programGames / 2)
        : Math.max(played * Math.min(PROGRAMS.batchMs / ms, 2), this.#programGames);
  }

  #msFor(team: PackedTeam): number {
    return this.#scriptMs.get(team) ?? SCRIPTS.firstGuessMs;
  }
}

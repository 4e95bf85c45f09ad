import { MOST_GAMES_IN_BATCH } from '../judge/batched/batches.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { PlannedGame } from './jobs.ts';

/** Long enough that messages cost little, and short enough for smooth progress and an even finish. */
const SCRIPTS = { batchMs: 150, firstGuessMs: 30 };
/** Games with a team that is a process are quick only when many go on at once. */
const PROGRAMS = { batchMs: 15_000, firstGuessMs: 150 };

const hasProgram = ({ west, east }: PlannedGame) =>
  west.code.kind === 'program' || east.code.kind === 'program';

/** Sizes batches by how long games have been taking. That never changes a result. */
export class BatchSize {
  readonly #scriptMs = new Map<PackedTeam, number>();
  /** One figure for all, since the judge gives back the games that it has no time for. */
  #programMs = PROGRAMS.firstGuessMs;
  readonly #scriptBatchMs: number;

  constructor(scriptBatchMs = SCRIPTS.batchMs) {
    this.#scriptBatchMs = scriptBatchMs;
  }

  /** How much of a batch a game fills. */
  shareOf(game: PlannedGame): number {
    const share = hasProgram(game)
      ? this.#programMs / PROGRAMS.batchMs
      : Math.max(this.#msFor(game.west), this.#msFor(game.east)) / this.#scriptBatchMs;
    return Math.max(share, 1 / MOST_GAMES_IN_BATCH);
  }

  /** One batch is weak evidence, so an estimate falls, or for programs rises, by a bounded step. */
  record(games: readonly PlannedGame[], ms: number): void {
    const each = ms / games.length;
    if (hasProgram(games[0])) this.#programMs = Math.min(each, 2 * this.#programMs);
    else {
      const teams = new Set<PackedTeam>();
      for (const { west, east } of games) teams.add(west).add(east);
      for (const team of teams) this.#scriptMs.set(team, Math.max(each, this.#msFor(team) / 2));
    }
  }

  #msFor(team: PackedTeam): number {
    return this.#scriptMs.get(team) ?? SCRIPTS.firstGuessMs;
  }
}

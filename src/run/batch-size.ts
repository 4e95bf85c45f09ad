import type { PackedTeam } from '../pack/team-code.ts';
import type { PlannedGame } from './jobs.ts';

/** Long enough that messages cost little, and short enough for smooth progress and an even finish. */
const BATCH_MS = 150;
const FIRST_GUESS_MS = 30;
const MOST_GAMES = 400;

/** Sizes batches by how long each team's games have been taking. That never changes a result. */
export class BatchSize {
  readonly #gameMs = new Map<PackedTeam, number>();

  /** How much of a batch a game fills. */
  shareOf({ west, east }: PlannedGame): number {
    return Math.max(this.#msFor(west) / BATCH_MS, this.#msFor(east) / BATCH_MS, 1 / MOST_GAMES);
  }

  /** One quick batch is weak evidence, so an estimate falls by half at most. */
  record(games: readonly PlannedGame[], ms: number): void {
    for (const team of new Set(games.flatMap(({ west, east }) => [west, east]))) {
      this.#gameMs.set(team, Math.max(ms / games.length, this.#msFor(team) / 2));
    }
  }

  #msFor(team: PackedTeam): number {
    return this.#gameMs.get(team) ?? FIRST_GUESS_MS;
  }
}

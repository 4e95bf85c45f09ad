// The games that were played. A game's actions are not kept: it is played again to be shown.
import type { GameOutcome } from '../../game/result.ts';
import { otherSide, SIDES, type Side } from '../../game/team.ts';
import type { RatedGame } from '../../ladder/fit.ts';
import type { LadderGame } from '../../ladder/store.ts';
import type { LeagueDatabase } from './database.ts';

/** Each side is a version's id. */
export interface StoredGame extends GameOutcome, Readonly<Record<Side, number>> {
  readonly id: number;
  readonly at: number;
  readonly rated: boolean;
  readonly seed: number;
}

interface GameColumns extends Omit<StoredGame, 'rated' | 'score' | 'fault' | 'gameOverFaults'> {
  readonly rated: number;
  readonly westScore: number;
  readonly eastScore: number;
  readonly faults: string | null;
}

function gameIn({ rated, westScore, eastScore, faults, ...same }: GameColumns): StoredGame {
  const score = { west: westScore, east: eastScore };
  return { ...same, rated: rated === 1, score, ...(faults && JSON.parse(faults)) };
}

export class GameStore {
  readonly #database: LeagueDatabase;

  constructor(database: LeagueDatabase) {
    this.#database = database;
  }

  /** Returns their ids. Add many at once, since each call waits for the disk. */
  addGames(games: readonly LadderGame[]): number[] {
    return this.#database.transaction(() => games.map((game) => this.#add(game)));
  }

  ratedGames(afterId: number, limit: number): (RatedGame & { id: number })[] {
    const sql = 'SELECT id, west, east, winner FROM games WHERE id > ? AND rated ORDER BY id LIMIT ?';
    return this.#database.all(sql, [afterId, limit]);
  }

  /** None is ever deleted. */
  get count(): number {
    return this.#database.get<{ id: number | null }>('SELECT max(id) AS id FROM games')?.id ?? 0;
  }

  withId(id: number): StoredGame | undefined {
    return this.#games('SELECT * FROM games WHERE id = ?', [id])[0];
  }

  latest(most: number): StoredGame[] {
    return this.#games('SELECT * FROM games ORDER BY id DESC LIMIT ?', [most]);
  }

  /** The newest first. `before` is a game's id. */
  ofTeam(
    team: number,
    most: number,
    { before = Number.MAX_SAFE_INTEGER, onlyLost = false } = {},
  ): StoredGame[] {
    const sql = `SELECT games.* FROM teamGames JOIN games ON id = game
      WHERE team = ? AND lost = ? AND game < ? ORDER BY game DESC LIMIT ?`;
    return (onlyLost ? [1] : [0, 1])
      .flatMap((lost) => this.#games(sql, [team, lost, before, most]))
      .sort((a, b) => b.id - a.id)
      .slice(0, most);
  }

  #add({ at, rated, result, ...versions }: LadderGame): number {
    const { seed, winner, ending, ticks, fault, gameOverFaults } = result;
    const faults = fault || gameOverFaults ? JSON.stringify({ fault, gameOverFaults }) : null;
    const outcome = [result.west.score, result.east.score, winner, ending, ticks, faults];
    const id = this.#database.run('INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', [
      ...[at, rated, versions.west, versions.east, seed],
      ...outcome,
    ]);
    if (fault?.kind === 'violation')
      this.#database.run('INSERT OR IGNORE INTO violations (version) VALUES (?)', versions[fault.side]);
    // A team that plays itself and draws has one row.
    const sql = 'INSERT OR IGNORE INTO teamGames VALUES ((SELECT team FROM versions WHERE id = ?), ?, ?)';
    for (const side of SIDES) this.#database.run(sql, [versions[side], winner === otherSide(side), id]);
    return id;
  }

  #games(sql: string, values: number[]): StoredGame[] {
    return this.#database.all<GameColumns>(sql, values).map(gameIn);
  }
}

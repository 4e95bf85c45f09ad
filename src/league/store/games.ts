// The games that were played, and the challenges. A game's actions are not kept: it is played again to be shown.
import type { GameOutcome } from '../../game/result.ts';
import { otherSide, SIDES, type Side } from '../../game/team.ts';
import type { LeagueDatabase } from './database.ts';

/** Each side is a version's id. */
export interface StoredGame extends GameOutcome, Readonly<Record<Side, number>> {
  readonly id: number;
  readonly at: number;
  readonly rated: boolean;
  readonly seed: number;
}

export interface StoredChallenge {
  readonly id: number;
  readonly at: number;
  readonly team: number;
  /** Versions' ids. */
  readonly challenger: number;
  readonly opponent: number;
  readonly game: number | null;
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

  /** Returns its id. Add many in one transaction, since each waits for the disk. */
  add(game: Omit<StoredGame, 'id'>): number {
    const { at, rated, west, east, seed, score, winner, ending, ticks, fault, gameOverFaults } = game;
    const faults = fault || gameOverFaults ? JSON.stringify({ fault, gameOverFaults }) : null;
    const values = [at, rated, west, east, seed, score.west, score.east, winner, ending, ticks, faults];
    return this.#database.transaction(() => {
      const id = this.#database.run(
        'INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
        values,
      );
      for (const side of SIDES)
        this.#database.run('INSERT INTO teamGames VALUES ((SELECT team FROM versions WHERE id = ?), ?, ?)', [
          game[side],
          winner === otherSide(side),
          id,
        ]);
      return id;
    });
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

  addChallenge({ at, team, challenger, opponent }: Omit<StoredChallenge, 'id' | 'game'>): StoredChallenge {
    const sql = 'INSERT INTO challenges VALUES (NULL, ?, ?, ?, ?, NULL) RETURNING *';
    return this.#database.get(sql, [at, team, challenger, opponent]) as StoredChallenge;
  }

  /** Those that it made, the newest first. */
  challengesOf(team: number, most: number): StoredChallenge[] {
    return this.#database.all('SELECT * FROM challenges WHERE team = ? ORDER BY id DESC LIMIT ?', [
      team,
      most,
    ]);
  }

  /** The oldest first. */
  unplayedChallenges(): StoredChallenge[] {
    return this.#database.all('SELECT * FROM challenges WHERE game IS NULL ORDER BY id');
  }

  settleChallenge(id: number, game: Omit<StoredGame, 'id'>): void {
    this.#database.transaction(() =>
      this.#database.run('UPDATE challenges SET game = ? WHERE id = ?', [this.add(game), id]),
    );
  }

  #games(sql: string, values: number[]): StoredGame[] {
    return this.#database.all<GameColumns>(sql, values).map(gameIn);
  }
}

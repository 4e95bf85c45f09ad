// Unrated games that students have asked for.
import type { LeagueDatabase } from './database.ts';

export interface StoredChallenge {
  readonly id: number;
  readonly at: number;
  readonly team: number;
  /** Versions' ids. */
  readonly challenger: number;
  readonly opponent: number;
  readonly game: number | null;
}

export class ChallengeStore {
  readonly #database: LeagueDatabase;

  constructor(database: LeagueDatabase) {
    this.#database = database;
  }

  add(challenge: Omit<StoredChallenge, 'id' | 'game'>): StoredChallenge {
    const { at, team, challenger, opponent } = challenge;
    const sql = 'INSERT INTO challenges VALUES (NULL, ?, ?, ?, ?, NULL)';
    return { ...challenge, id: this.#database.run(sql, [at, team, challenger, opponent]), game: null };
  }

  /** Those that it made, the newest first. */
  ofTeam(team: number, most: number): StoredChallenge[] {
    return this.#database.all('SELECT * FROM challenges WHERE team = ? ORDER BY id DESC LIMIT ?', [
      team,
      most,
    ]);
  }

  /** The oldest first. */
  unplayed(): StoredChallenge[] {
    return this.#database.all('SELECT * FROM challenges WHERE game IS NULL ORDER BY id');
  }

  settle(id: number, game: number): void {
    this.#database.run('UPDATE challenges SET game = ? WHERE id = ?', [game, id]);
  }
}

// Every version's ratings over time.
import type { LadderPoint } from '../../ladder/store.ts';
import type { LeagueDatabase } from './database.ts';

type Columns = Omit<LadderPoint, 'interval'> & Readonly<Record<'id' | 'low' | 'high', number>>;

const pointIn = ({ id, low, high, ...same }: Columns): LadderPoint => ({ ...same, interval: [low, high] });

export class RatingStore {
  readonly #database: LeagueDatabase;

  constructor(database: LeagueDatabase) {
    this.#database = database;
  }

  addRatings(points: readonly LadderPoint[]): void {
    const sql = 'INSERT INTO ratings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
    this.#database.transaction(() => {
      for (const { version, team, at, rating, interval, wins, draws, losses, cause } of points)
        this.#database.run(sql, [version, team, at, rating, ...interval, wins, draws, losses, cause]);
    });
  }

  latestRatings(): LadderPoint[] {
    const sql = `SELECT * FROM ratings
      WHERE id IN (SELECT (SELECT max(id) FROM ratings WHERE version = versions.id) FROM versions) ORDER BY id`;
    return this.#database.all<Columns>(sql).map(pointIn);
  }

  recentRatings(team: number, limit: number): LadderPoint[] {
    const sql = 'SELECT * FROM ratings WHERE team = ? ORDER BY id DESC LIMIT ?';
    return this.#database.all<Columns>(sql, [team, limit]).map(pointIn).reverse();
  }
}

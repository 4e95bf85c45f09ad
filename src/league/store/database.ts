// The league's SQLite file. Only one process may have it open, which the folder's lock sees to.
import { rmSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import sqlite, { type BindValues, type Database, type Statement } from 'node-sqlite3-wasm';
import { UsageError } from '../../common/errors.ts';
import { MIGRATIONS } from './migrations.ts';

/** "gsoc", by which SQLite's header tells our files from others. */
const APPLICATION_ID = 0x67736f63;

export const isDatabaseError = (error: unknown): error is Error => error instanceof sqlite.SQLite3Error;

export class LeagueDatabase {
  readonly #path: string;
  readonly #file: Database;
  readonly #statements = new Map<string, Statement>();

  /** Makes the file if need be, and brings it to the newest version. */
  constructor(path: string, migrations: readonly string[] = MIGRATIONS) {
    // The library's own lock, which a killed process leaves behind.
    rmSync(`${path}.lock`, { recursive: true, force: true });
    this.#path = path;
    this.#file = new sqlite.Database(path);
    try {
      // This library's rollback journal tears transactions when it is killed. Its write-ahead log does not.
      this.#file.exec('PRAGMA locking_mode = EXCLUSIVE');
      const version = this.#checkedVersion(migrations.length);
      this.#file.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
      this.#migrate(version, migrations);
    } catch (error) {
      this.close();
      if (!isDatabaseError(error)) throw error;
      throw new UsageError(`cannot open ${path}: ${error.message}. Free some space, or restore a backup.`);
    }
  }

  all<Row>(sql: string, values?: BindValues): Row[] {
    return this.#using(sql, (statement) => statement.all(values)) as Row[];
  }

  /** For a statement that gives at most one row. */
  get<Row>(sql: string, values?: BindValues): Row | undefined {
    return this.all<Row>(sql, values)[0];
  }

  /** Returns the id of the row that it inserted, if it did. */
  run(sql: string, values?: BindValues): number {
    return Number(this.#using(sql, (statement) => statement.run(values)).lastInsertRowid);
  }

  /** All or nothing, and on disk when it returns. Within another transaction, it is part of that one. */
  transaction<Value>(work: () => Value): Value {
    if (this.#file.inTransaction) return work();
    this.#file.exec('BEGIN');
    try {
      const value = work();
      this.#file.exec('COMMIT');
      return value;
    } finally {
      // On a full disk, SQLite may have rolled back by itself.
      if (this.#file.inTransaction) this.#file.exec('ROLLBACK');
    }
  }

  /** Copies it as it is now. Writes go on meanwhile, but only to the log, so the file itself stands still. */
  async copyTo(path: string): Promise<void> {
    this.#file.exec('PRAGMA wal_checkpoint(TRUNCATE); PRAGMA wal_autocheckpoint = 0');
    await copyFile(this.#path, path).finally(() => this.#file.exec('PRAGMA wal_autocheckpoint = 1000'));
  }

  close(): void {
    for (const statement of this.#statements.values()) statement.finalize();
    this.#statements.clear();
    this.#file.close();
  }

  #using<Value>(sql: string, use: (statement: Statement) => Value): Value {
    const statement = this.#statements.get(sql) ?? this.#file.prepare(sql);
    this.#statements.set(sql, statement);
    try {
      return use(statement);
    } catch (error) {
      // The library cannot use a statement again after it has failed.
      this.#statements.delete(sql);
      this.#discard(statement);
      throw error;
    }
  }

  #discard(statement: Statement): void {
    try {
      statement.finalize();
    } catch {
      // It is freed all the same, and this is its last error again.
    }
  }

  #checkedVersion(newest: number): number {
    const pragma = (name: string) => Number(this.#file.get(`PRAGMA ${name}`)?.[name]);
    const version = pragma('user_version');
    if (pragma('schema_version') > 0 && pragma('application_id') !== APPLICATION_ID)
      throw new UsageError(`${this.#path} is not a league's database`);
    if (version > newest)
      throw new UsageError(`${this.#path} is of version ${version}, which needs a later gridsoccer`);
    return version;
  }

  #migrate(from: number, migrations: readonly string[]): void {
    if (from === migrations.length) return;
    this.transaction(() => {
      for (const step of migrations.slice(from)) this.#file.exec(step);
      this.#file.exec(
        `PRAGMA user_version = ${migrations.length}; PRAGMA application_id = ${APPLICATION_ID}`,
      );
    });
  }
}

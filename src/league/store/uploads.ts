// Uploads, the versions that they become, and the choices among those.
import type { UploadState } from '../routes.ts';
import type { LeagueDatabase } from './database.ts';

export interface StoredUpload {
  readonly id: number;
  readonly team: number;
  readonly student: string;
  /** When its last byte arrived. */
  readonly at: number;
  /** Its path in the league's folder, which ends in the name that it came with. */
  readonly file: string;
  readonly bytes: number;
  readonly state: UploadState;
  readonly message: string;
  readonly version: number | null;
}

export interface StoredVersion {
  readonly id: number;
  readonly team: number;
  /** From 1 within its team. */
  readonly number: number;
  /** The same for the same code. */
  readonly hash: string;
  readonly name: string;
  readonly at: number;
  /** The first upload of this code. A built-in team has none. */
  readonly upload: number | null;
}

/** Its methods that write belong within `LeagueStore.change`. */
export class UploadStore {
  readonly #database: LeagueDatabase;

  constructor(database: LeagueDatabase) {
    this.#database = database;
  }

  add({
    team,
    student,
    at,
    file,
    bytes,
  }: Omit<StoredUpload, 'id' | 'state' | 'message' | 'version'>): number {
    const sql = 'INSERT INTO uploads (team, student, at, file, bytes) VALUES (?, ?, ?, ?, ?)';
    return this.#database.run(sql, [team, student, at, file, bytes]);
  }

  withId(id: number): StoredUpload | undefined {
    return this.#database.get('SELECT * FROM uploads WHERE id = ?', id);
  }

  /** The newest first. */
  ofTeam(team: number, most: number): StoredUpload[] {
    return this.#database.all('SELECT * FROM uploads WHERE team = ? ORDER BY id DESC LIMIT ?', [team, most]);
  }

  /** The oldest first. */
  unchecked(): StoredUpload[] {
    return this.#database.all("SELECT * FROM uploads WHERE state = 'checking' ORDER BY at, id");
  }

  bytesSince({ id, team }: { id: string; team: number }, since: number): number {
    const sql = 'SELECT total(bytes) AS bytes FROM uploads WHERE team = ? AND student = ? AND at > ?';
    return this.#database.get<{ bytes: number }>(sql, [team, id, since])?.bytes ?? 0;
  }

  /** With no version, it is refused. */
  settle(id: number, message: string, version: number | null): void {
    const state: UploadState = version === null ? 'refused' : 'accepted';
    const sql = 'UPDATE uploads SET state = ?, message = ?, version = ? WHERE id = ?';
    this.#database.run(sql, [state, message, version, id]);
  }

  version(id: number): StoredVersion {
    return this.#database.get('SELECT * FROM versions WHERE id = ?', id) as StoredVersion;
  }

  /** The newest first. */
  versionsOf(team: number): StoredVersion[] {
    return this.#database.all('SELECT * FROM versions WHERE team = ? ORDER BY number DESC', team);
  }

  /** The team's version with this code, which is added if it has none. */
  versionFor({ team, hash, name, at, upload }: Omit<StoredVersion, 'id' | 'number'>): StoredVersion {
    const versions = this.versionsOf(team);
    const values = [team, versions.length + 1, hash, name, at, upload];
    return (
      versions.find((each) => each.hash === hash) ??
      this.version(this.#database.run('INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?)', values))
    );
  }

  choose({ id, team }: StoredVersion, at: number): void {
    this.#database.run('INSERT INTO choices VALUES (NULL, ?, ?, ?)', [team, id, at]);
  }

  pardon(version: number): void {
    this.#database.run('UPDATE violations SET isPardoned = 1 WHERE version = ?', version);
  }

  /** The path of its upload in the league's folder. */
  fileOf(version: number): string {
    const sql = 'SELECT file FROM uploads WHERE id = (SELECT upload FROM versions WHERE id = ?)';
    return (this.#database.get(sql, version) as { file: string }).file;
  }
}

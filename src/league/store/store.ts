// All that a league keeps. The folder must be locked.
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { LEAGUE_FILES } from '../../entries/downloads/league.ts';
import { OutputFile } from '../../files/output.ts';
import { ChallengeStore } from './challenges.ts';
import { LeagueDatabase } from './database.ts';
import { GameStore } from './games.ts';
import { type LeagueSettings, type LeagueSnapshot, type LeagueTeam, readSnapshot } from './snapshot.ts';
import { UploadStore } from './uploads.ts';
import { filesOfLeague } from './written-files.ts';

interface PreparedFile {
  readonly name: string;
  readonly text: string;
  readonly file: OutputFile;
}

export class LeagueStore {
  readonly folder: string;
  readonly database: LeagueDatabase;
  readonly games: GameStore;
  readonly uploads: UploadStore;
  readonly challenges: ChallengeStore;
  readonly events = new EventEmitter<{ change: [] }>().setMaxListeners(0);
  /** The text that each of the files beside the database was last given. */
  readonly #written = new Map<string, string>();
  readonly #warn: (text: string) => void;
  #snapshot: LeagueSnapshot;

  constructor(folder: string, warn: (text: string) => void) {
    this.#warn = warn;
    this.folder = folder;
    this.database = new LeagueDatabase(join(folder, LEAGUE_FILES.database));
    this.games = new GameStore(this.database);
    this.uploads = new UploadStore(this.database);
    this.challenges = new ChallengeStore(this.database);
    this.#snapshot = readSnapshot(this.database);
  }

  get snapshot(): LeagueSnapshot {
    return this.#snapshot;
  }

  /** Empty until the first change. */
  get settings(): LeagueSettings {
    return this.#snapshot.settings;
  }

  team(id: number): LeagueTeam {
    return this.#snapshot.teams.get(id) as LeagueTeam;
  }

  /**
   * Makes a change to the settings, the teams or their uploads, whole or not at all. The files that other
   * programs read are written before it is committed, so that a full disk cannot leave them behind the database.
   */
  change<Value>(work: () => Value): Value {
    const outputs: PreparedFile[] = [];
    try {
      const [value, snapshot] = this.database.transaction(() => {
        const changed = [work(), readSnapshot(this.database)] as const;
        for (const [name, text] of Object.entries(filesOfLeague(changed[1], this.uploads))) {
          if (this.#written.get(name) === text) continue;
          const file = new OutputFile(join(this.folder, name), 0o600);
          outputs.push({ name, text, file });
          file.write(text);
        }
        return changed;
      });
      this.#snapshot = snapshot;
      for (const output of outputs) this.#putInPlace(output);
      this.events.emit('change');
      return value;
    } finally {
      for (const { file } of outputs) file.discard();
    }
  }

  /** For a change that games have made, which none of the files shows. */
  reread(): void {
    this.#snapshot = readSnapshot(this.database);
    this.events.emit('change');
  }

  /** Belongs within `change`. What is undefined stays as it is. */
  set(settings: Partial<LeagueSettings>): void {
    for (const [name, value] of Object.entries(settings))
      if (value !== undefined)
        this.database.run('REPLACE INTO settings VALUES (?, ?)', [name, JSON.stringify(value)]);
  }

  /** The change stands even if this fails, as it does on Windows while a spreadsheet has the file open. */
  #putInPlace({ name, text, file }: PreparedFile): void {
    try {
      file.commit();
      this.#written.set(name, text);
    } catch (error) {
      this.#warn(`${(error as Error).message}. It is out of date until the league next changes or starts.`);
    }
  }
}

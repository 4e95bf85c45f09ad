// What passes between the league's server and the part that plays and rates its games.
import type { PackedTeam } from '../pack/team-code.ts';
import type { RunOptions } from '../run/runners.ts';
import type { Terms } from '../schedule/terms.ts';
import type { LeagueRating, LeagueState } from './routes.ts';
import type { LeagueDatabase } from './store/database.ts';
import type { GameStore } from './store/games.ts';

export interface StoredVersion {
  readonly id: number;
  readonly team: number;
  /** From 1 within its team. The same code is always the same version. */
  readonly number: number;
  readonly name: string;
  readonly at: number;
  /** The id of a built-in team. */
  readonly builtIn: string | null;
}

/** What the server gives. */
export interface LeagueContext extends Pick<RunOptions, 'jobs' | 'queue' | 'queueListener'> {
  readonly database: LeagueDatabase;
  readonly games: GameStore;
  /** The same for the league's whole life. */
  readonly terms: Terms;
  isPaused(): boolean;
  /** The active version of each team that is on the ladder, built-in teams too. The same array until it changes. */
  activeVersions(): readonly StoredVersion[];
  version(id: number): StoredVersion;
  /** Rejects with a `LoadError` if this machine can no longer play it. */
  packed(version: number): Promise<PackedTeam>;
  /** For the instructor's terminal. */
  warn(text: string): void;
}

export interface VersionRating extends LeagueRating {
  readonly isPlacing: boolean;
}

/** What the server needs. It asks on every request, so reading must be quick. */
export interface GameSource {
  readonly state: LeagueState;
  /** A version with no games has a rating too, with a wide interval. */
  ratingOf(version: number): VersionRating;
  /** The oldest first, and a few hundred at most. `version` is an id. */
  historyOf(team: number): readonly (LeagueRating & { readonly at: number; readonly version: number })[];
  /** The active versions, the challenges or the pause have changed. */
  wake(): void;
  /** Plays until the signal fires, and then resolves. */
  run(signal: AbortSignal): Promise<void>;
}

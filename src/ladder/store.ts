// What a ladder needs of the place where its versions, games and ratings are kept.
import type { GameResult } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { FittedVersion, RatedGame } from './fit.ts';

/** A version that plays. The same code from one team must always be the same version. */
export interface LadderPlayer {
  readonly version: number;
  readonly team: number;
  /** A landmark's id among the built-in teams. */
  readonly builtIn?: string;
}

/** Its sides are versions. It was played under the full limits, so playing it again gives the same game. */
export interface LadderGame extends Readonly<Record<Side, number>> {
  readonly rated: boolean;
  /** In ms since 1970. */
  readonly at: number;
  readonly result: GameResult;
}

/** A version's rating from some moment on, and its rated games until then. */
export interface LadderPoint extends FittedVersion {
  readonly version: number;
  readonly team: number;
  readonly at: number;
  /** What moved it from the version's point before: its own new games, or new ratings of teams that it has met. */
  readonly cause: 'games' | 'opponents';
}

export interface LadderStore {
  /** The landmarks, and the active version of each team that may play. */
  players(): readonly LadderPlayer[];
  packed(version: number): PackedTeam | Promise<PackedTeam>;
  /** All or none. Returns their ids, which rise. */
  addGames(games: readonly LadderGame[]): readonly number[];
  gameCount(): number;
  /** In the order of their ids. */
  ratedGames(afterId: number, limit: number): readonly (RatedGame & { readonly id: number })[];
  /** All or none. */
  addRatings(points: readonly LadderPoint[]): void;
  /** Each version's last point, the oldest first. */
  latestRatings(): readonly LadderPoint[];
  /** A team's last points, the oldest first. */
  recentRatings(team: number, limit: number): readonly LadderPoint[];
}

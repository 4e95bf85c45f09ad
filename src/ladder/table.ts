// The published ratings. The standings and each team's history are both read from these points.
import { SIDES } from '../game/team.ts';
import { ELO_PER_LOGIT } from '../stats/ratings.ts';
import { winChance } from '../stats/strengths.ts';
import type { FittedVersion, RatedGame } from './fit.ts';
import { GAMES_TO_PLACE, gamesIn, UNRATED } from './rounds.ts';
import type { LadderPlayer, LadderPoint, LadderStore } from './store.ts';

/** A version that has not played is given a new point only if it has moved this far. */
const LEAST_MOVE = 5;
/** A history holds this many of the latest points, and the last points of as many earlier versions. */
const HISTORY_POINTS = 100;

export interface LadderStanding extends LadderPoint, LadderPlayer {
  /** Among the teams, of which equals share one. A landmark has that of the next team below it. */
  readonly rank: number;
  readonly games: number;
  readonly placing: boolean;
}

type Store = Pick<LadderStore, 'addRatings' | 'latestRatings' | 'recentRatings'>;

export class RatingTable {
  readonly #store: Store;
  /** By team and version, each version's last point. A team's newest comes last. */
  readonly #latest = new Map<number, Map<number, LadderPoint>>();
  /** By version, its wins less those that the published ratings foretold, in the games since its last point. */
  readonly #surprises = new Map<number, number>();
  #standings = new Map<number, LadderStanding>();

  constructor(store: Store) {
    this.#store = store;
    for (const point of store.latestRatings()) this.#remember(point);
  }

  /** The best first. */
  standings(): LadderStanding[] {
    return [...this.#standings.values()];
  }

  /** The oldest first. While the team plays, the last is its standing. */
  history(team: number): LadderPoint[] {
    const recent = this.#store.recentRatings(team, HISTORY_POINTS);
    const earlier = this.#lastPointsOf(team).filter(({ at }) => at < (recent[0]?.at ?? Infinity));
    const points = [...earlier.slice(-HISTORY_POINTS + 1), ...recent];
    const standing = this.standings().find((each) => each.team === team);
    if (!standing || standing.version === points.at(-1)?.version) return points;
    const { rank, games, placing, builtIn, ...point } = standing;
    return [...points, point];
  }

  setPlayers(players: readonly LadderPlayer[], at: number): void {
    const known = players.flatMap(({ team }) => this.#lastPointsOf(team).at(-1)?.rating ?? []);
    // A team starts at the bottom, so that it gains nothing by having no games.
    const lowest = known.length > 0 ? Math.min(...known) : UNRATED.rating;
    const rows = players
      .map((player) => ({ ...this.#pointOf(player, lowest, at), ...player }))
      .sort((a, b) => b.rating - a.rating || gamesIn(b) - gamesIn(a) || a.team - b.team);
    const ratings = rows.filter(({ builtIn }) => !builtIn).map(({ rating }) => rating);
    this.#standings = new Map(
      rows.map((row) => {
        const rank = 1 + ratings.filter((rating) => rating > row.rating).length;
        return [row.version, { ...row, rank, games: gamesIn(row), placing: gamesIn(row) < GAMES_TO_PLACE }];
      }),
    );
  }

  /** Takes note of games that the next fit will hold. */
  expect(games: readonly RatedGame[]): void {
    for (const game of games) {
      const [west, east] = SIDES.map((side) => this.#standings.get(game[side])?.rating ?? UNRATED.rating);
      const score = game.winner === null ? 0.5 : Number(game.winner === 'west');
      const surprise = score - winChance((west - east) / ELO_PER_LOGIT);
      this.#surprises.set(game.west, (this.#surprises.get(game.west) ?? 0) + surprise);
      this.#surprises.set(game.east, (this.#surprises.get(game.east) ?? 0) - surprise);
    }
  }

  /** Stores what a fit has changed, and then shows it. */
  publish(fitted: ReadonlyMap<number, FittedVersion>, at: number): void {
    const players = this.standings().map(({ version, team, builtIn }) => ({ version, team, builtIn }));
    const points = this.standings().flatMap((shown): LadderPoint[] => {
      const { version, team } = shown;
      const now = fitted.get(version);
      if (!now) return [];
      const [move, hasPlayed] = [now.rating - shown.rating, gamesIn(now) > shown.games];
      const isNewest = this.#lastPointsOf(team).at(-1)?.version === version;
      if (isNewest && !hasPlayed && Math.abs(move) < LEAST_MOVE) return [];
      const isEarned = move === 0 || shown.games === 0 || move * (this.#surprises.get(version) ?? 0) > 0;
      return [{ version, team, at, ...now, cause: isEarned ? 'games' : 'opponents' }];
    });
    if (points.length > 0) this.#store.addRatings(points);
    for (const point of points) this.#remember(point);
    this.#surprises.clear();
    this.setPlayers(players, at);
  }

  /** A version that has not played is shown where its team was, with a very wide interval. */
  #pointOf({ version, team }: LadderPlayer, lowest: number, at: number): LadderPoint {
    const newest = this.#lastPointsOf(team).at(-1);
    if (newest?.version === version) return newest;
    const rating = newest?.rating ?? lowest;
    const interval = [rating - UNRATED.reach, rating + UNRATED.reach] as const;
    const own = this.#latest.get(team)?.get(version);
    return { version, team, rating, interval, wins: 0, draws: 0, losses: 0, ...own, cause: 'games', at };
  }

  #lastPointsOf(team: number): LadderPoint[] {
    return [...(this.#latest.get(team)?.values() ?? [])];
  }

  #remember(point: LadderPoint): void {
    const versions = this.#latest.get(point.team) ?? new Map<number, LadderPoint>();
    versions.delete(point.version);
    this.#latest.set(point.team, versions.set(point.version, point));
  }
}

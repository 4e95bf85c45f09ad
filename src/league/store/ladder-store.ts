import type { LadderStore } from '../../ladder/store.ts';
import type { LeagueDatabase } from './database.ts';
import { GameStore } from './games.ts';
import { RatingStore } from './ratings.ts';

export function ladderStoreOn(
  database: LeagueDatabase,
  versions: Pick<LadderStore, 'players' | 'packed'>,
): LadderStore {
  const [games, ratings] = [new GameStore(database), new RatingStore(database)];
  return {
    players: () => versions.players(),
    packed: (version) => versions.packed(version),
    addGames: (added) => games.addGames(added),
    gameCount: () => games.count,
    ratedGames: (afterId, limit) => games.ratedGames(afterId, limit),
    addRatings: (points) => ratings.addRatings(points),
    latestRatings: () => ratings.latestRatings(),
    recentRatings: (team, limit) => ratings.recentRatings(team, limit),
  };
}

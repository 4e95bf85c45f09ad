// Gives a league that is not running a past of imagined games.
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { LEAGUE_FILES } from '../../entries/downloads/league.ts';
import { Chance } from '../../game/chance.ts';
import { resultOf } from '../../game/result.ts';
import { MOST_GAMES } from '../../ladder/rounds.ts';
import type { LadderGame, LadderPoint } from '../../ladder/store.ts';
import { RatingStore } from '../../league/store/ratings.ts';
import { LeagueStore } from '../../league/store/store.ts';
import { winChance } from '../../stats/strengths.ts';

/** Short meetings make many pairs of versions, which is the harder case for the fit. */
const GAMES_PER_MEETING = 4;
const NEIGHBOURS = 40;
const LOGITS_PER_PLACE = 0.02;

/** Gives every student a new version of this file. Returns each team's active version. */
function uploadForAll(store: LeagueStore, source: string) {
  const { uploads, folder } = store;
  const [at, file] = [Date.now(), `${LEAGUE_FILES.uploads}/team.ts`];
  mkdirSync(join(folder, LEAGUE_FILES.uploads), { recursive: true });
  copyFileSync(source, join(folder, file));
  store.change(() => {
    for (const { id: team, members } of store.snapshot.teams.values()) {
      if (members.length === 0) continue;
      const upload = uploads.add({ team, student: members[0].id, at, file, bytes: 0 });
      const version = uploads.versionFor({ team, hash: `${upload}`, name: 'Team', at, upload });
      uploads.settle(upload, '', version.id);
      uploads.choose(version, at);
    }
  });
  return [...store.snapshot.teams.values()].map(({ id, active }) => ({
    team: id,
    version: active?.version ?? 0,
  }));
}

/** Every version gets enough games for the league to rest, and a point of history for each round. */
export function fillLeague(folder: string, games: number, source: string): void {
  const store = new LeagueStore(folder, console.warn);
  const [ratings, chance] = [new RatingStore(store.database), Chance.fromSeed(games)];
  function gameBetween(west: number, east: number, lead: number): LadderGame {
    const winner = chance.next() < winChance(lead) ? 'west' : 'east';
    const outcome = {
      score: { west: 3, east: 3, [winner]: 7 },
      winner,
      ending: 'points',
      ticks: 5000,
    } as const;
    const result = resultOf(store.settings.terms, { west: '', east: '' }, undefined, outcome);
    return { west, east, rated: true, at: Date.now(), result };
  }
  while (store.games.count < games) {
    const players = uploadForAll(store, source);
    const rounds = (1.1 * MOST_GAMES) / (2 * GAMES_PER_MEETING);
    for (let round = 1; round <= rounds; round++) {
      const gap = 1 + chance.below(NEIGHBOURS);
      const played = players.flatMap(({ version }, place) => {
        const other = (place + gap) % players.length;
        const lead = (place - other) * LOGITS_PER_PLACE;
        return Array.from({ length: GAMES_PER_MEETING }, () =>
          gameBetween(version, players[other].version, lead),
        );
      });
      store.games.addGames(played);
      const record = { wins: round * GAMES_PER_MEETING, draws: 0, losses: round * GAMES_PER_MEETING };
      const point = {
        at: Date.now(),
        rating: 1500,
        interval: [1470, 1530],
        ...record,
        cause: 'games',
      } as const;
      ratings.addRatings(players.map((player): LadderPoint => ({ ...player, ...point })));
    }
  }
  store.database.close();
}

import { csv } from '../files/csv.ts';
import { asPlayed, type CountedGame, type Ledger } from './ledger.ts';
import type { StandingsRow } from './standings.ts';

export function standingsCsv(rows: readonly StandingsRow[]): Iterable<string> {
  return csv<StandingsRow['standing']>(
    {
      rank: (team) => team.rank,
      id: (team) => team.id,
      name: (team) => team.name,
      status: (team) => team.status,
      pairingsWon: (team) => team.pairingsWon,
      pairingsDrawn: (team) => team.pairingsDrawn,
      pairingsLost: (team) => team.pairingsLost,
      wins: (team) => team.wins,
      draws: (team) => team.draws,
      losses: (team) => team.losses,
      forfeits: (team) => team.forfeits,
      pointsFor: (team) => team.pointsFor,
      pointsAgainst: (team) => team.pointsAgainst,
      rating: (team) => team.rating,
      ratingLow: (team) => team.ratingInterval?.[0],
      ratingHigh: (team) => team.ratingInterval?.[1],
      note: (team) => team.note,
    },
    [rows.map(({ standing }) => standing)],
  );
}

/** What a list of games says of each besides its result. */
interface GameDetails {
  seedOf(game: CountedGame): number | undefined;
  commandFor(game: CountedGame): string | undefined;
}

/** With `aliases`, it has the columns by which the organiser finds a game that somebody asks about. */
export function gamesCsv(ledger: Ledger, details: GameDetails, { aliases = false } = {}): Iterable<string> {
  function* byPairing() {
    for (const [a, b] of ledger.pairings()) yield ledger.between(a, b);
  }
  return csv<CountedGame>(
    {
      west: (game) => game.west.id,
      east: (game) => game.east.id,
      seed: (game) => details.seedOf(game),
      westScore: (game) => game.record?.score.west,
      eastScore: (game) => game.record?.score.east,
      winner: (game) => game.winner && game[game.winner].id,
      ending: (game) => game.record?.ending ?? 'disqualification',
      ticks: (game) => game.record?.ticks,
      faultKind: (game) => asPlayed(game)?.fault?.kind,
      faultTick: (game) => asPlayed(game)?.fault?.tick,
      faultMessage: (game) => asPlayed(game)?.fault?.message.replace(/\n\s*/g, '; '),
      command: (game) => details.commandFor(game),
      ...(ledger.swiss && { round: (game) => ledger.roundOf(game.west, game.east) }),
      ...(aliases && { westAlias: (game) => game.west.alias, eastAlias: (game) => game.east.alias }),
    },
    byPairing(),
  );
}

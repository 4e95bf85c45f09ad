import { byText } from '../common/names.ts';
import type { Entry } from '../entries/admission.ts';
import { otherSide } from '../game/team.ts';
import { rate } from '../stats/ratings.ts';
import { type CountedGame, type Ledger, sideOf } from './ledger.ts';
import { type Ranked, rank, rankByRating } from './ranking.ts';

/** Counts of games, and of points. Forfeits are among the losses. */
export interface Totals {
  wins: number;
  losses: number;
  draws: number;
  forfeits: number;
  pointsFor: number;
  pointsAgainst: number;
}

export interface Standing extends Readonly<Totals> {
  readonly rank: number;
  readonly id: string;
  readonly name: string;
  readonly status: 'ranked' | 'disqualified';
  /** A pairing goes to the team that won more of its games. */
  readonly pairingsWon: number;
  readonly pairingsDrawn: number;
  readonly pairingsLost: number;
  /** In a Swiss tournament only. A bye scores nothing. */
  readonly byes?: number;
  /** Null for a disqualified team. */
  readonly rating: number | null;
  readonly ratingInterval: readonly [number, number] | null;
  /** Why the team is disqualified, or how a tie was broken. Empty if there is nothing to say. */
  readonly note: string;
}

/** A standing, with its entry and its totals against each opponent. */
export interface StandingsRow {
  readonly entry: Entry;
  readonly standing: Standing;
  readonly against: ReadonlyMap<Entry, Totals>;
  /** The other entries that the first rule of ranking leaves level with it, and what placed it among them. */
  readonly levelWith: readonly Entry[];
  readonly tieBreak: Ranked<Entry>['tieBreak'];
}

const TIE_NOTES = {
  pairing: 'level on pairings with one team; placed by the pairing between them',
  points: 'level on pairings with several teams; placed by points scored less conceded',
  tied: 'tied',
};
const SWISS_TIE_NOTES = { ...TIE_NOTES, points: 'level on rating; placed by points scored less conceded' };

const noTotals = (): Totals => ({
  wins: 0,
  losses: 0,
  draws: 0,
  forfeits: 0,
  pointsFor: 0,
  pointsAgainst: 0,
});

function add(totals: Totals, entry: Entry, game: CountedGame): void {
  const side = sideOf(entry, game);
  const forfeited = game.forfeited.includes(side);
  if (forfeited) totals.forfeits++;
  if (game.winner === side) totals.wins++;
  else if (game.winner === null && !forfeited) totals.draws++;
  else totals.losses++;
  totals.pointsFor += game.record?.score[side] ?? 0;
  totals.pointsAgainst += game.record?.score[otherSide(side)] ?? 0;
}

export function totalsOver(entry: Entry, games: readonly CountedGame[]): Totals {
  const totals = noTotals();
  for (const game of games) add(totals, entry, game);
  return totals;
}

function seasonOf(entry: Entry, ledger: Ledger) {
  const total = noTotals();
  const against = new Map<Entry, Totals>();
  for (const opponent of ledger.opponentsOf(entry)) {
    const games = ledger.between(entry, opponent);
    for (const game of games) add(total, entry, game);
    against.set(opponent, totalsOver(entry, games));
  }
  const pairings = (sign: number) =>
    [...against.values()].filter(({ wins, losses }) => Math.sign(wins - losses) === sign).length;
  return {
    entry,
    against,
    ...total,
    pairingsWon: pairings(1),
    pairingsDrawn: pairings(0),
    pairingsLost: pairings(-1),
    ...(ledger.swiss && { byes: ledger.byesOf(entry).length }),
  };
}

type Season = ReturnType<typeof seasonOf>;

const totalsOf = (season: Season, opponent: Season) => season.against.get(opponent.entry) ?? noTotals();

/** From first to last. Disqualified teams come after all others. */
export function standingsOf(ledger: Ledger): StandingsRow[] {
  const seasons = ledger.entries
    .map((entry) => seasonOf(entry, ledger))
    .sort((a, b) => byText(a.entry.id, b.entry.id));
  const ranked = seasons.filter(({ entry }) => !ledger.disqualified.has(entry));
  const ratings = rate(ranked.map((a) => ranked.map((b) => totalsOf(a, b).wins + totalsOf(a, b).draws / 2)));
  const places: Ranked<Season>[] = [
    ...(ledger.swiss
      ? rankByRating(ranked, (season) => ratings[ranked.indexOf(season)].rating)
      : rank(ranked, (a, b) => totalsOf(a, b).wins > totalsOf(a, b).losses)),
    ...seasons
      .filter((season) => !ranked.includes(season))
      .map((team) => ({ team, rank: ranked.length + 1, level: [] })),
  ];

  const tieNotes = ledger.swiss ? SWISS_TIE_NOTES : TIE_NOTES;
  return places.map(({ team, rank, tieBreak, level }) => {
    const { entry, against, ...counts } = team;
    const out = ledger.disqualified.get(entry);
    const rating = out ? undefined : ratings[ranked.indexOf(team)];
    const standing: Standing = {
      rank,
      id: entry.id,
      name: entry.team.name,
      ...counts,
      status: out ? 'disqualified' : 'ranked',
      rating: rating?.rating ?? null,
      ratingInterval: rating?.interval ?? null,
      note: out ? `disqualified ${out.reason}` : tieBreak ? tieNotes[tieBreak] : '',
    };
    const levelWith = level.filter((other) => other !== team).map((other) => other.entry);
    return { entry, standing, against, levelWith, tieBreak };
  });
}

import { otherSide } from '../game/team.ts';
import { rate } from '../stats/ratings.ts';
import type { Entry } from './entries.ts';
import { type CountedGame, type Ledger, sideOf } from './ledger.ts';
import { byText } from './names.ts';
import { type Placed, rank } from './ranking.ts';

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
  /** Null for a disqualified team. */
  readonly rating: number | null;
  readonly ratingInterval: readonly [number, number] | null;
  /** Why the team is disqualified, or how a tie was broken. Empty if there is nothing to say. */
  readonly note: string;
}

/** A standing, with its entry and its totals against each opponent. */
export interface Row {
  readonly entry: Entry;
  readonly standing: Standing;
  readonly against: ReadonlyMap<Entry, Totals>;
}

const TIE_NOTES = {
  pairing: 'level on pairings with one team; placed by the pairing between them',
  points: 'level on pairings with several teams; placed by points scored less conceded',
  tied: 'tied',
};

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

function seasonOf(entry: Entry, ledger: Ledger) {
  const total = noTotals();
  const against = new Map<Entry, Totals>();
  for (const opponent of ledger.entries.filter((other) => other !== entry)) {
    const totals = noTotals();
    for (const game of ledger.between(entry, opponent)) {
      add(totals, entry, game);
      add(total, entry, game);
    }
    against.set(opponent, totals);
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
  };
}

type Season = ReturnType<typeof seasonOf>;

const totalsOf = (season: Season, opponent: Season) => season.against.get(opponent.entry) ?? noTotals();

/** From first to last. Disqualified teams come after all others. */
export function standingsOf(ledger: Ledger): Row[] {
  const seasons = ledger.entries
    .map((entry) => seasonOf(entry, ledger))
    .sort((a, b) => byText(a.entry.id, b.entry.id));
  const ranked = seasons.filter(({ entry }) => !ledger.disqualified.has(entry));
  const ratings = rate(ranked.map((a) => ranked.map((b) => totalsOf(a, b).wins + totalsOf(a, b).draws / 2)));
  const places: Placed<Season>[] = [
    ...rank(ranked, (a, b) => totalsOf(a, b).wins > totalsOf(a, b).losses),
    ...seasons
      .filter((season) => !ranked.includes(season))
      .map((team) => ({ team, rank: ranked.length + 1 })),
  ];

  return places.map(({ team, rank, tieBreak }) => {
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
      note: out ? `disqualified ${out.reason}` : tieBreak ? TIE_NOTES[tieBreak] : '',
    };
    return { entry, standing, against };
  });
}

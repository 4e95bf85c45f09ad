import type { Entry } from '../entries/admission.ts';
import type { GameRecord } from '../formats/journal.ts';
import { SIDES, type Side } from '../game/team.ts';
import { commandToReplay } from '../run/replay-command.ts';
import type { Fixture } from '../schedule/pairs.ts';
import { fixturesOf, fixturesToPlay, pairings, playingOrder } from '../schedule/round-robin.ts';
import type { Pairing, Round } from '../schedule/swiss.ts';
import type { Terms } from '../schedule/terms.ts';
import { type Journal, recordIn } from './journal.ts';
import type { Disqualification } from './rulings.ts';
import { countUnplayed } from './unplayed.ts';

/** A game as it counts in the standings. */
export interface CountedGame extends Fixture<Entry> {
  /** How it was played. A disqualified entry's games do not count as played, and have none. */
  readonly record: GameRecord | undefined;
  /** How it was played, if a side that is disqualified was caught in it. */
  readonly violation?: GameRecord;
  readonly winner: Side | null;
  /** The sides that forfeit it: one by a fault, or one or both by disqualification. */
  readonly forfeited: readonly Side[];
}

export interface Swiss {
  /** How many each entry is to have. */
  readonly rounds: number;
  readonly drawn: readonly Round<Entry>[];
}

/** For each entry, its opponents and the round in which it meets each. */
function meetingsIn({ drawn }: Swiss, entries: readonly Entry[]): Map<Entry, Map<Entry, number>> {
  const meetings = new Map(entries.map((entry) => [entry, new Map<Entry, number>()]));
  for (const { number, pairings } of drawn) {
    for (const [a, b] of pairings) {
      meetings.get(a)?.set(b, number);
      meetings.get(b)?.set(a, number);
    }
  }
  return meetings;
}

/** The schedule, read against the journal and the disqualifications. Every report is made from this. */
export class Ledger {
  readonly entries: readonly Entry[];
  readonly terms: Terms;
  readonly gamesPerPairing: number;
  readonly disqualified: ReadonlyMap<Entry, Disqualification>;
  /** Undefined in a round robin. */
  readonly swiss: Swiss | undefined;
  readonly #meetings: Map<Entry, Map<Entry, number>> | undefined;
  readonly journal: Pick<Journal, 'game'>;

  constructor(
    entries: readonly Entry[],
    terms: Terms,
    gamesPerPairing: number,
    journal: Pick<Journal, 'game'>,
    disqualified: ReadonlyMap<Entry, Disqualification>,
    swiss?: Swiss,
  ) {
    this.entries = entries;
    this.terms = terms;
    this.gamesPerPairing = gamesPerPairing;
    this.journal = journal;
    this.disqualified = disqualified;
    this.swiss = swiss;
    this.#meetings = swiss && meetingsIn(swiss, entries);
  }

  get gameCount(): number {
    return this.gamesPerPairing * this.pairings().length;
  }

  pairings(): Pairing<Entry>[] {
    return this.swiss?.drawn.flatMap((round) => round.pairings) ?? [...pairings(this.entries)];
  }

  opponentsOf(entry: Entry): Entry[] {
    return [...(this.#meetings?.get(entry)?.keys() ?? this.entries.filter((other) => other !== entry))];
  }

  /** Undefined in a round robin. */
  roundOf(a: Entry, b: Entry): number | undefined {
    return this.#meetings?.get(a)?.get(b);
  }

  /** The rounds in which an entry had a bye. */
  byesOf(entry: Entry): number[] {
    return this.swiss?.drawn.filter(({ byes }) => byes.includes(entry)).map(({ number }) => number) ?? [];
  }

  /**
   * The games to be played, in order. A violator's games are played all the same: then the order of
   * play cannot matter, and a pardon needs nothing more.
   */
  schedule(): Iterable<Fixture<Entry>> {
    const plays = (entry: Entry) => this.disqualified.get(entry)?.by !== 'organiser';
    const order = this.swiss
      ? this.pairings().filter((pairing) => pairing.every(plays))
      : playingOrder(this.entries.filter(plays));
    return fixturesToPlay(order, this.gamesPerPairing, this.terms.seed);
  }

  countUnplayed(): number {
    return countUnplayed(this.journal, this.schedule());
  }

  between(a: Entry, b: Entry): CountedGame[] {
    return Array.from(fixturesOf(a, b, this.gamesPerPairing, this.terms.seed), (fixture) =>
      this.#count(fixture),
    );
  }

  *games(): Generator<CountedGame> {
    for (const [a, b] of this.pairings()) yield* this.between(a, b);
  }

  gamesOf(entry: Entry): CountedGame[] {
    return this.opponentsOf(entry).flatMap((opponent) => this.between(entry, opponent));
  }

  /** To be run in the results folder, or in the one from which `prefix` leads to it. */
  commandFor({ west, east, seed }: CountedGame, prefix = ''): string {
    const pathTo = ({ copy }: Entry) => (copy.includes('/') ? prefix + copy : copy);
    // A spread would cost more than all the rest, and this runs for every game of a tournament.
    const { rules, kickerFollows, points, limits } = this.terms;
    const game = {
      rules,
      kickerFollows,
      points,
      seed,
      west: { params: west.team.values },
      east: { params: east.team.values },
    };
    return commandToReplay(pathTo(west), pathTo(east), game, limits);
  }

  #count(fixture: Fixture<Entry>): CountedGame {
    const { west, east, side, pair, seed } = fixture;
    const out = SIDES.filter((each) => this.disqualified.has(fixture[each]));
    const record = recordIn(this.journal, fixture);
    if (out.length > 0) {
      const winner = SIDES.find((each) => !out.includes(each)) ?? null;
      const violation =
        record?.fault?.kind === 'violation' && out.includes(record.fault.side) ? record : undefined;
      return { west, east, side, pair, seed, record: undefined, violation, winner, forfeited: out };
    }
    if (!record) throw new Error(`a game of ${west.id} against ${east.id} has not been played`);
    const forfeited = record.fault ? [record.fault.side] : [];
    return { west, east, side, pair, seed, record, winner: record.winner, forfeited };
  }
}

/** The record of a game that there is reason to show: one that counts as it was played, or one with a violation. */
export const asPlayed = ({ record, violation }: CountedGame): GameRecord | undefined => record ?? violation;

export const sideOf = (entry: Entry, game: CountedGame): Side => (game.west === entry ? 'west' : 'east');

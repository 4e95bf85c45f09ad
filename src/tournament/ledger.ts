import { SIDES, type Side } from '../game/team.ts';
import { commandToReplay } from '../run/replay-command.ts';
import type { Entry } from './entries.ts';
import type { Journal } from './journal.ts';
import { countUnplayed, recordIn } from './play.ts';
import type { GameRecord } from './records.ts';
import type { Disqualification } from './rulings.ts';
import { type Fixture, fixturesOf, playingOrder } from './schedule.ts';
import type { Terms } from './terms.ts';

/** A game as it counts in the standings. */
export interface CountedGame extends Fixture {
  /** How it was played. A disqualified entry's games do not count as played, and have none. */
  readonly record: GameRecord | undefined;
  readonly winner: Side | null;
  /** The sides that forfeit it: one by a fault, or one or both by disqualification. */
  readonly forfeited: readonly Side[];
}

/** The schedule, read against the journal and the disqualifications. Every report is made from this. */
export class Ledger {
  readonly entries: readonly Entry[];
  readonly terms: Terms;
  readonly gamesPerPairing: number;
  readonly disqualified: ReadonlyMap<Entry, Disqualification>;
  readonly #journal: Journal;

  constructor(
    entries: readonly Entry[],
    terms: Terms,
    gamesPerPairing: number,
    journal: Journal,
    disqualified: ReadonlyMap<Entry, Disqualification>,
  ) {
    this.entries = entries;
    this.terms = terms;
    this.gamesPerPairing = gamesPerPairing;
    this.#journal = journal;
    this.disqualified = disqualified;
  }

  get gameCount(): number {
    return (this.gamesPerPairing * this.entries.length * (this.entries.length - 1)) / 2;
  }

  /**
   * The games to be played, in order. A violator's games are played all the same: then the order of
   * play cannot matter, and a pardon needs nothing more.
   */
  *schedule(): Generator<Fixture> {
    const playing = this.entries.filter((entry) => this.disqualified.get(entry)?.by !== 'organiser');
    for (const [a, b] of playingOrder(playing))
      yield* fixturesOf(a, b, this.gamesPerPairing, this.terms.seed);
  }

  countUnplayed(): number {
    return countUnplayed(this.#journal, this.schedule());
  }

  between(a: Entry, b: Entry): CountedGame[] {
    return Array.from(fixturesOf(a, b, this.gamesPerPairing, this.terms.seed), (fixture) =>
      this.#count(fixture),
    );
  }

  /** To be run in the results folder, or in the one from which `prefix` leads to it. */
  commandFor({ west, east, seed }: Fixture, prefix = ''): string {
    const pathTo = ({ copy }: Entry) => (copy.includes('/') ? prefix + copy : copy);
    return commandToReplay(pathTo(west), pathTo(east), { ...this.terms, seed }, this.terms.limits);
  }

  recordOf(fixture: Fixture): GameRecord | undefined {
    return recordIn(this.#journal, fixture);
  }

  #count(fixture: Fixture): CountedGame {
    const { west, east, pair, seed } = fixture;
    const out = SIDES.filter((side) => this.disqualified.has(fixture[side]));
    if (out.length > 0) {
      const winner = SIDES.find((side) => !out.includes(side)) ?? null;
      return { west, east, pair, seed, record: undefined, winner, forfeited: out };
    }
    const record = this.recordOf(fixture);
    if (!record) throw new Error(`a game of ${west.id} against ${east.id} has not been played`);
    return {
      west,
      east,
      pair,
      seed,
      record,
      winner: record.winner,
      forfeited: record.fault ? [record.fault.side] : [],
    };
  }
}

export const sideOf = (entry: Entry, game: Fixture): Side => (game.west === entry ? 'west' : 'east');

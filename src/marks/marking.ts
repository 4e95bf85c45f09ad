// Which games a grade calls for, and the marks that the journal's results earn.
import { settingsOf } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import type { Journal } from '../results/journal.ts';
import type { Terms } from '../results/terms.ts';
import { type Fixture, type Player, recordIn } from '../results/unplayed.ts';
import { pairSeed } from '../stats/pairs.ts';
import { Tally } from '../stats/tally.ts';
import { type Criterion, isTooClose, marksFor } from './rubric.ts';

/** A line of the rubric, with its team loaded. */
export interface Opponent extends Player {
  readonly criterion: Criterion;
  /** The totals of games after which a result is looked at. */
  readonly checkpoints: readonly number[];
}

/** An entry's games against one opponent. */
export interface Series {
  readonly opponent: Opponent;
  /** In pairs, with the entry as west and then as east. */
  readonly games: readonly GameResult[];
  readonly tally: Tally;
  readonly marks: number;
}

export class Marking {
  readonly #opponents: readonly Opponent[];
  readonly #terms: Terms;
  readonly #journal: Journal;

  constructor(opponents: readonly Opponent[], terms: Terms, journal: Journal) {
    this.#opponents = opponents;
    this.#terms = terms;
    this.#journal = journal;
  }

  /**
   * Everybody's first games, then the next games of those that are too close to call, and so on for as long
   * as the journal has the results. An entry's own games keep their order whoever else entered.
   */
  *fixtures(entries: readonly Player[]): Generator<Fixture> {
    let open = entries.flatMap((entry) => this.#opponents.map((opponent) => ({ entry, opponent })));
    for (let look = 0; open.length > 0; look++) {
      for (const { entry, opponent } of open)
        yield* this.#between(
          entry,
          opponent,
          opponent.checkpoints[look - 1] ?? 0,
          opponent.checkpoints[look],
        );
      const stillOpen: typeof open = [];
      for (const pairing of open) {
        const series = this.#seriesAt(pairing.entry, pairing.opponent, look);
        if (!series) return;
        if (needsMoreGames(series)) stillOpen.push(pairing);
      }
      open = stillOpen;
    }
  }

  /** One series for each opponent. Games beyond those that the rule calls for do not count. */
  seriesOf(entry: Player): Series[] {
    return this.#opponents.map((opponent) => {
      for (let look = 0; ; look++) {
        const series = this.#seriesAt(entry, opponent, look);
        if (!series) throw new Error(`a game of ${entry.id} against ${opponent.id} has not been played`);
        if (!needsMoreGames(series)) return series;
      }
    });
  }

  /** The seeds are those of `compare`, and depend on neither team. */
  *#between(entry: Player, opponent: Player, fromGame: number, toGame: number): Generator<Fixture> {
    for (let pair = fromGame / 2; pair < toGame / 2; pair++) {
      const seed = pairSeed(this.#terms.seed, pair);
      yield { west: entry, east: opponent, pair, seed };
      yield { west: opponent, east: entry, pair, seed };
    }
  }

  /** Undefined if the journal lacks one of its games. */
  #seriesAt(entry: Player, opponent: Opponent, look: number): Series | undefined {
    const games: GameResult[] = [];
    for (const fixture of this.#between(entry, opponent, 0, opponent.checkpoints[look])) {
      const result = this.#resultOf(fixture);
      if (!result) return undefined;
      games.push(result);
    }
    const tally = new Tally();
    for (let game = 0; game < games.length; game += 2) tally.addPair(games[game], games[game + 1]);
    return { opponent, games, tally, marks: marksFor(opponent.criterion, tally.summary.winRate) };
  }

  #resultOf(fixture: Fixture): GameResult | undefined {
    const record = recordIn(this.#journal, fixture);
    if (!record) return undefined;
    const { seed, score, winner, ending, ticks, fault, gameOverFaults } = record;
    const west = { name: fixture.west.team.name, score: score.west };
    const east = { name: fixture.east.team.name, score: score.east };
    return { ...settingsOf(this.#terms), seed, west, east, winner, ending, ticks, fault, gameOverFaults };
  }
}

function needsMoreGames({ opponent: { criterion, checkpoints }, games, tally }: Series): boolean {
  return games.length !== checkpoints.at(-1) && isTooClose(criterion, tally.summary.interval);
}

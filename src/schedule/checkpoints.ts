// The games of a grading: each entry against each opponent, and more while a result is too close to call.
import type { GameResult } from '../game/result.ts';
import { isTooClose, settlesMark } from '../stats/stopping.ts';
import { Tally } from '../stats/tally.ts';
import { type Fixture, PairCollector, pairedGames } from './pairs.ts';
import type { Contestant } from './terms.ts';

interface Thresholds {
  readonly thresholds: readonly { readonly winRate: number }[];
  readonly sequential?: boolean;
}

export interface GradedOpponent extends Contestant {
  readonly criterion: Thresholds;
  /** The totals of games after which a result is looked at. */
  readonly checkpoints: readonly number[];
}

/** An entry's games against one opponent. */
export interface PlayedSeries {
  /** In pairs, with the entry as west and then as east. */
  readonly games: readonly GameResult[];
  readonly tally: Tally;
  /** False if the games ran out while the result was still too close to a threshold. */
  readonly isSettled: boolean;
}

const thresholdsOf = ({ criterion }: GradedOpponent) => criterion.thresholds.map(({ winRate }) => winRate);

function needsMoreGames(opponent: GradedOpponent, { games, tally }: PlayedSeries): boolean {
  if (games.length === opponent.checkpoints.at(-1)) return false;
  return !settlesMark(tally.pairCounts, thresholdsOf(opponent), opponent.criterion.sequential);
}

/** The seeds are those of `compare`, and depend on neither team. */
export class CheckpointSchedule {
  readonly #seed: number;
  readonly #findResult: (fixture: Fixture<Contestant>) => GameResult | undefined;

  constructor(seed: number, findResult: (fixture: Fixture<Contestant>) => GameResult | undefined) {
    this.#seed = seed;
    this.#findResult = findResult;
  }

  /** Everybody's first games, then the next games of those that are too close to call, for as long as there are results. */
  *fixtures(
    entries: readonly Contestant[],
    opponents: readonly GradedOpponent[],
  ): Generator<Fixture<Contestant>> {
    let open = entries.flatMap((entry) => opponents.map((opponent) => ({ entry, opponent })));
    for (let look = 0; open.length > 0; look++) {
      for (const { entry, opponent } of open) {
        const { checkpoints } = opponent;
        yield* pairedGames(entry, opponent, this.#seed, checkpoints[look], checkpoints[look - 1]);
      }
      const stillOpen: typeof open = [];
      for (const pairing of open) {
        const series = this.#seriesAt(pairing.entry, pairing.opponent, look);
        if (!series) return;
        if (needsMoreGames(pairing.opponent, series)) stillOpen.push(pairing);
      }
      open = stillOpen;
    }
  }

  /** Games beyond those that the rule calls for do not count. */
  seriesOf(entry: Contestant, opponent: GradedOpponent): PlayedSeries {
    for (let look = 0; ; look++) {
      const series = this.#seriesAt(entry, opponent, look);
      if (!series) throw new Error(`a game of ${entry.id} against ${opponent.id} has not been played`);
      if (!needsMoreGames(opponent, series)) return series;
    }
  }

  /** Undefined if one of its games has no result yet. */
  #seriesAt(entry: Contestant, opponent: GradedOpponent, look: number): PlayedSeries | undefined {
    const games: GameResult[] = [];
    for (const fixture of pairedGames(entry, opponent, this.#seed, opponent.checkpoints[look])) {
      const result = this.#findResult(fixture);
      if (!result) return undefined;
      games.push(result);
    }
    const tally = new Tally();
    for (const pair of new PairCollector<GameResult>().add(games)) tally.addPair(...pair);
    return { games, tally, isSettled: !isTooClose(tally.pairCounts, thresholdsOf(opponent)) };
  }
}
